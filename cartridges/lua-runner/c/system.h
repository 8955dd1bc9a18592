/*
** What Lua asks of the system that it runs on: a way to raise errors, and
** little else. This is the start of `lua.c`.
*/

/* The runner replaces `print`, `loadfile` and `dofile`, so Lua's own reach no file. */
#define lua_writestring(text, length) ((void)0)
#define lua_writeline() ((void)0)
#define lua_writestringerror(format, text) ((void)0)

#if defined(__wasm__)

struct lua_State;

/*
** WebAssembly has no `longjmp`, so the host's exceptions stand in for it. The
** host's `try` calls `lua_attempt`, and returns when that returns or when it
** calls `throw`. Like `longjmp`, a throw runs no destructor on its way.
*/
typedef struct {
  void (*body)(struct lua_State *L, void *data);
  struct lua_State *L;
  void *data;
  int returned;
} Attempt;

__attribute__((import_module("lua"), import_name("try"))) void host_try(Attempt *attempt);
__attribute__((import_module("lua"), import_name("throw"), noreturn)) void host_throw(void);

__attribute__((export_name("lua_attempt"))) void lua_attempt(Attempt *attempt) {
  attempt->body(attempt->L, attempt->data);
  attempt->returned = 1;
}

/*
** The calls that a throw abandons never give back their part of the stack in
** memory. This function has a frame there, and so sets the stack pointer right
** as it returns, provided that it is not inlined.
*/
__attribute__((noinline)) static int returns(void (*body)(struct lua_State *, void *), struct lua_State *L, void *data) {
  Attempt attempt = {body, L, data, 0};
  host_try(&attempt);
  return attempt.returned;
}

/* `f` and `ud` are those of `luaD_rawrunprotected`. A throw that set another call's status goes on to that call. */
#define LUAI_TRY(L, call, statement) if (!returns(f, L, ud) && (call)->status == LUA_OK) host_throw()
#define LUAI_THROW(L, call) host_throw()
#define luai_jmpbuf int

/* There is no clock to seed with, and the C library's files would bring in WASI. */
#include <stdio.h>
#include <time.h>
#define time(result) 0
#undef stdin
#define stdin NULL
#define fopen(name, mode) NULL
#define freopen(name, mode, file) NULL

#elif defined(__MINGW64__)

/* Otherwise `longjmp` has Windows unwind the stack, Rust's frames included, which is slow and not needed. */
#define __USE_MINGW_SETJMP_NON_SEH

#endif
