/*
** Lua's `string` and `utf8`, as they are where `size_t` and `long` have 64
** bits. With fewer, they cut positions short and `string.pack` has other sizes.
** This is part of `lua.c`.
*/

/* These must be read while the types still have their own meaning. */
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <locale.h>
#include <stdint.h>

/* The functions that give a length must now put it in 64 bits. */
#define WIDEN(call) \
  size_t narrow = 0; \
  const char *text = call; \
  if (length != NULL) *length = narrow; \
  return text

static const char *wide_to(lua_State *L, int at, uint64_t *length) { WIDEN(lua_tolstring(L, at, &narrow)); }
static const char *wide_show(lua_State *L, int at, uint64_t *length) { WIDEN(luaL_tolstring(L, at, &narrow)); }
static const char *wide_check(lua_State *L, int at, uint64_t *length) { WIDEN(luaL_checklstring(L, at, &narrow)); }
static const char *wide_optional(lua_State *L, int at, const char *otherwise, uint64_t *length) {
  WIDEN(luaL_optlstring(L, at, otherwise, &narrow));
}

#define lua_tolstring wide_to
#define luaL_tolstring wide_show
#define luaL_checklstring wide_check
#define luaL_optlstring wide_optional
#define size_t uint64_t
#undef MAX_SIZET

/* `long` stays as it is for `utf8`, which passes one to `lua_pushfstring`. */
#include "lutf8lib.c"

/* The runner removes `string.dump`, whose writer would no longer fit. */
#define lua_dump(L, writer, data, strip) 1
#undef LUAI_UACINT
#define LUAI_UACINT lua_Integer
#define long int64_t
#include "lstrlib.c"

#undef long
#undef size_t
#undef lua_dump
#undef lua_tolstring
#undef luaL_tolstring
#undef luaL_checklstring
#undef luaL_optlstring
