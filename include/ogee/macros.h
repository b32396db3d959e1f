/* Preprocessor support for ogee's headers. Not an interface of its own. */
#ifndef OGEE_MACROS_H
#define OGEE_MACROS_H

#if defined(_WIN32) && defined(OGEE_EXPORTS)
#define OGEE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define OGEE_API __attribute__((visibility("default")))
#else
#define OGEE_API
#endif

/* In C++ an unknown value is only well defined, and so refusable, if the enum has a fixed type. */
#ifdef __cplusplus
#define OGEE_UNSIGNED : unsigned
#else
#define OGEE_UNSIGNED
#endif

#ifdef __cplusplus
#define OGEE_BEGIN_C extern "C" {
#define OGEE_END_C }
#else
#define OGEE_BEGIN_C
#define OGEE_END_C
#endif

/* Given the tail of a row of functions.def, expands EACH(name, rule, usual) for each parameter. */
#define OGEE_PARAMETERS(EACH, ...) \
  OGEE_EXPAND(OGEE_FIFTH(__VA_ARGS__, OGEE_EACH_3, OGEE_EACH_2, OGEE_EACH_1, OGEE_EACH_0, )(EACH, __VA_ARGS__))
#define OGEE_EACH_0(EACH, formula)
#define OGEE_EACH_1(EACH, formula, a) EACH a
#define OGEE_EACH_2(EACH, formula, a, b) EACH a EACH b
#define OGEE_EACH_3(EACH, formula, a, b, c) EACH a EACH b EACH c
#define OGEE_FIFTH(a, b, c, d, fifth, ...) fifth
#define OGEE_EXPAND(...) __VA_ARGS__

/* Given the same, expands to the row's formula. */
#define OGEE_FORMULA(...) OGEE_EXPAND(OGEE_FIRST(__VA_ARGS__, ))
#define OGEE_FIRST(first, ...) first

/* Choices of EACH. All end in a comma. */
#define OGEE_PARAMETER_float(name, rule, usual) float name,
#define OGEE_PARAMETER_double(name, rule, usual) double name,
#define OGEE_ARGUMENT(name, rule, usual) name,

/* Declares a row's parameters as float or double. */
#define OGEE_DECLARE(Real, ...) OGEE_PARAMETERS(OGEE_PARAMETER_##Real, __VA_ARGS__)

/* Expands EACH(suffix, type of the elements, type of the parameters, ...) for each ogee_type, in order. */
#define OGEE_TYPES(EACH, ...)                          \
  OGEE_EXPAND(EACH(f32, float, float, __VA_ARGS__))    \
  OGEE_EXPAND(EACH(f64, double, double, __VA_ARGS__))  \
  OGEE_EXPAND(EACH(f16, uint16_t, float, __VA_ARGS__)) \
  OGEE_EXPAND(EACH(bf16, uint16_t, float, __VA_ARGS__))

#endif
