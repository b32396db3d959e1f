# shellcheck shell=bash
# The commands `tools/run onnxruntime` and `tools/run ggml`. Sourced by tools/run.

engines_python=$PWD/build/engines/bin/python

need_engines_python() {
  need python3-venv
  [[ -x $engines_python ]] || python3 -m venv build/engines
  say "Installing with pip into build/engines: integrations/requirements.txt"
  "$engines_python" -m pip install --quiet --disable-pip-version-check --no-compile -r integrations/requirements.txt
}

# need_llama_cpp FOLDER RELEASE [MICROMAMBA_OPTION...]
need_llama_cpp() {
  [[ ! -d $1/conda-meta ]] || return 0
  command -v micromamba >/dev/null || fail "llama.cpp comes from conda-forge, which needs micromamba"
  say "Installing with micromamba into $1: llama.cpp b$2"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "llama.cpp=$2=cpu*" "${@:3}"
}

# tidy_engine TREE ENGINE: only these trees have the engines' headers.
tidy_engine() {
  need clang-tidy-19
  run-clang-tidy-19 -quiet -extra-arg=-Wno-unknown-warning-option -p "build/$1" "/integrations/$2/"
}

command_onnxruntime() {
  [[ ${1:-test} =~ ^(test|time)$ ]] || fail "usage: tools/run onnxruntime [test|time] [OPTION...]"
  need python3-dev
  need_engines_python
  pip_install_ogee "$engines_python" wheel
  if [[ ${1:-} == time ]]; then
    "$engines_python" integrations/onnxruntime/time_models.py "${@:2}"
    return
  fi
  if [[ $(uname -sm) == "Linux x86_64" ]]; then
    compile wheel ogee_onnxruntime_example
    export OGEE_ONNXRUNTIME_EXAMPLE=$PWD/build/wheel/bin/ogee_onnxruntime_example
  fi
  "$engines_python" -m pytest -q -p no:cacheprovider integrations/onnxruntime/tests "${@:2}"
}

command_ggml() {
  [[ ${1:-test} =~ ^(build|test|time)$ ]] || fail "usage: tools/run ggml [build|test|time] [OPTION...]"
  local options=()
  [[ ${1:-} != build ]] || options=("${@:2}")
  configure ggml -DOGEE_BUILD_GGML=ON -DOGEE_BUILD_TESTS=OFF -DOGEE_BUILD_TOOLS=OFF -DOGEE_BUILD_BENCH=OFF "${options[@]}"
  compile ggml
  export GGML_BACKEND_PATH=$PWD/build/ggml/lib/libogee_ggml.so
  if [[ ${1:-} == build ]]; then
    echo "GGML_BACKEND_PATH=$GGML_BACKEND_PATH"
    return
  fi
  need_engines_python
  if [[ ${1:-} == time ]]; then
    # conda-forge's build has no AVX, so the pinned sources are built for this processor.
    project_dir=build/ggml/_deps/llama_cpp_python-src/vendor/llama.cpp configure ggml-native --no-warn-unused-cli \
      -DCMAKE_BUILD_TYPE=Release -DLLAMA_BUILD_{COMMON,TESTS,TOOLS,EXAMPLES,SERVER}=OFF
    compile ggml-native ggml-cpu
    OGEE_GGML_LIBRARIES=$PWD/build/ggml-native/bin "$engines_python" integrations/ggml/time_graphs.py "${@:2}"
    return
  fi
  export OGEE_LLAMA=$PWD/build/llama OGEE_OLD_LLAMA=$PWD/build/llama-old
  need_llama_cpp "$OGEE_LLAMA" 9222
  need_llama_cpp "$OGEE_OLD_LLAMA" 8646 --no-deps
  OGEE_GGML_LIBRARIES=$OGEE_LLAMA/lib PYTHONPATH=integrations/ggml \
    "$engines_python" -m pytest -q -p no:cacheprovider integrations/ggml/tests "${@:2}"
}
