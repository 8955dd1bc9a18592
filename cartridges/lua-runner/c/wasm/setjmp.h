/* Lua includes this, and wasi-libc lacks it. `../system.h` has what takes its place. */
