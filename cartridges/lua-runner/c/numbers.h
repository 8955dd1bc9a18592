/*
** Floats that are the same on every system, to the bit and to the letter.
** `src/raw/numbers.rs` has these functions. This is part of `lua.c`.
*/

#include <math.h>
#include <stdio.h>

double multicart_nan(double a, double b);
double multicart_pow(double base, double exponent);
double multicart_fmod(double a, double b);
double multicart_frexp(double a, int *exponent);
double multicart_ldexp(double a, int exponent);
int multicart_write_float(char *to, size_t room, const char *format, double a);
double multicart_read_float(const char *text, char **end);

/* Processors disagree on the sign of a NaN, which `tostring` shows. */
static inline double steady(double result, double a, double b) {
  return l_likely(result == result) ? result : multicart_nan(a, b);
}
static inline double steady_sqrt(double a) { return steady(sqrt(a), a, a); }

/* Of two NaNs, `+` and `*` give the second, as they did when the first replays were made. */
#define luai_numadd(L, a, b) steady((a) + (b), b, a)
#define luai_numsub(L, a, b) steady((a) - (b), a, b)
#define luai_nummul(L, a, b) steady((a) * (b), b, a)
#define luai_numdiv(L, a, b) steady((a) / (b), a, b)
#define luai_numpow(L, a, b) ((b) == 2 ? luai_nummul(L, a, a) : multicart_pow(a, b))

/* Lua has one switch for these and `+`, `-` and `*`, so they are repeated as they are. */
#define luai_numunm(L, a) (-(a))
#define luai_numeq(a, b) ((a) == (b))
#define luai_numlt(a, b) ((a) < (b))
#define luai_numle(a, b) ((a) <= (b))
#define luai_numgt(a, b) ((a) > (b))
#define luai_numge(a, b) ((a) >= (b))
#define luai_numisnan(a) ((a) != (a))

/* `src/api/standard.rs` replaces those functions of `math` that round. */
#define sqrt steady_sqrt
#define fmod multicart_fmod
#define frexp multicart_frexp
#define ldexp multicart_ldexp

#undef l_sprintf
#undef lua_number2strx
#undef lua_str2number
#undef lua_strx2number
#undef lua_getlocaledecpoint
#define l_sprintf(to, room, format, a) _Generic(a, double: multicart_write_float, default: snprintf)(to, room, format, a)
#define lua_number2strx(L, to, room, format, a) multicart_write_float(to, room, format, a)
#define lua_str2number multicart_read_float
#define lua_strx2number multicart_read_float
#define lua_getlocaledecpoint() '.'
