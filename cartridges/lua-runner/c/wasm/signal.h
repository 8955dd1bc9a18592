/* All that Lua wants of this header, which wasi-libc refuses to give. */
typedef int sig_atomic_t;
