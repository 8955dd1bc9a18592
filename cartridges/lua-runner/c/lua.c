/*
** Lua 5.4 as the runner needs it. Its sources are included unedited, and some
** of its macros and functions are given another meaning on the way.
*/

#define LUA_CORE
#define LUA_LIB
#include "lprefix.h"
#include "system.h"

/* 1. Numbers and strings are the same on every system. `strings.c` is the other half. */
#include "lua.h"
#include "numbers.h"

#include "lapi.h"
#include "lauxlib.h"
#include "lgc.h"
#include "ltable.h"
#include "lualib.h"

/* 2. The collector never finds `__mode`, so it takes nothing out of a table. */
#pragma push_macro("gfasttm")
#undef gfasttm
#define gfasttm(g, meta, e) ((meta) == NULL || (e) == TM_MODE ? NULL : luaT_gettm(meta, e, (g)->tmname[e]))
#include "lgc.c"
#pragma pop_macro("gfasttm")

#include "lcode.c"
#include "lctype.c"
#include "ldebug.c"
#include "ldo.c"
#include "ldump.c"
#include "lfunc.c"
#include "llex.c"
#include "lmem.c"
#include "lobject.c"
#include "lopcodes.c"
#include "lparser.c"
#include "lstate.c"
#include "lstring.c"
#include "ltable.c"
#include "ltm.c"
#include "lundump.c"
#include "lzio.c"

/*
** 3. Any write to a table clears its UNWRITTEN mark, and tells Rust if it was
** set. Lua passes each store through the collector's barrier, except that of a
** metatable. The mark is a bit that only Lua's own test suite uses.
*/
#define UNWRITTEN bitmask(TESTBIT)
void multicart_written(void *shared, void *table);
#define written(L, t) \
  (l_unlikely((t)->marked & UNWRITTEN) ? (t)->marked ^= UNWRITTEN, multicart_written(G(L)->ud, t) : cast_void(0))
#undef luaC_barrierback
#define luaC_barrierback(L, t, v) \
  (written(L, t), iscollectable(v) ? luaC_objbarrierback(L, t, gcvalue(v)) : cast_void(0))

/*
** 4. A new key clears the table's NO_NEW_KEY mark, a bit that `flags` has to
** spare. While that mark stands, no entry has moved to another slot.
*/
#define NO_NEW_KEY bitmask(6)
#define grown(t) cast_void((t)->flags &= cast_byte(~NO_NEW_KEY))
#define luaH_finishset(L, t, key, slot, v) (grown(t), luaH_finishset(L, t, key, slot, v))
#define luaH_setint(L, t, key, v) (grown(t), luaH_setint(L, t, key, v))
#define luaH_set(L, t, key, v) (isempty(luaH_get(t, key)) ? grown(t) : cast_void(0), luaH_set(L, t, key, v))

#include "lvm.c"
#define lua_setmetatable stock_setmetatable
#include "lapi.c"
#undef lua_setmetatable

LUA_API int lua_setmetatable(lua_State *L, int index) {
  if (lua_istable(L, index)) written(L, hvalue(index2value(L, index)));
  return stock_setmetatable(L, index);
}

/* Games get a sort of the runner's, so Lua's need not ask the system for chance. */
#define l_randomizePivot() 0u

/* Only `getinfo` is taken from the debug library. The linker drops the rest. */
#define luaopen_debug stock_open_debug
#include "ldblib.c"
#undef luaopen_debug

/*
** 5. An error may name a function by searching the libraries, and would take
** whichever of its names lies first in memory. This stands in for `lua_next` in
** that search. It gives the names that can lead to the function, in order.
*/
static int next_name(lua_State *L, int function, int level) {
  int table = lua_absindex(L, -2), last = table + 1, least = table + 2;
  luaL_checkstack(L, 3, NULL);
  lua_pushnil(L);
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    if (lua_type(L, -2) == LUA_TSTRING && (level > 1 ? lua_istable(L, -1) : lua_rawequal(L, -1, function)) &&
        (lua_isnil(L, last) || lua_compare(L, last, -2, LUA_OPLT)) &&
        (lua_isnil(L, least) || lua_compare(L, -2, least, LUA_OPLT)))
      lua_copy(L, -2, least);
  }
  lua_replace(L, last);
  if (lua_isnil(L, last)) return lua_pop(L, 1), 0;
  lua_pushvalue(L, last);
  return lua_rawget(L, table), 1;
}
#define lua_next(L, table) next_name(L, objidx, level)
#include "lauxlib.c"
#undef lua_next

#define luaL_loadfilex(L, name, mode) luaL_error(L, "no files")
#include "lbaselib.c"
#include "lcorolib.c"
#include "lmathlib.c"
#include "ltablib.c"
#include "strings.c"

/* The libraries that reach files, processes and native code are left out. mlua names them, and never opens them. */
LUAMOD_API int luaopen_debug(lua_State *L) { return luaL_error(L, "no debug"); }
LUAMOD_API int luaopen_io(lua_State *L) { return luaL_error(L, "no io"); }
LUAMOD_API int luaopen_os(lua_State *L) { return luaL_error(L, "no os"); }
LUAMOD_API int luaopen_package(lua_State *L) { return luaL_error(L, "no package"); }
LUALIB_API void luaL_openlibs(lua_State *L) { luaL_error(L, "no libraries"); }

#include "inside.c"
