install(FILES ogee/py.typed DESTINATION ogee COMPONENT python)
