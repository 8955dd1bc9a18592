-- Cartridges run in Lua 5.4, with `console` given and these callbacks expected.
std = "lua54"
max_line_length = 120
read_globals = { "console", "unpack" }
globals = { "init", "update", "draw", "digest", "inspect", "bot" }
exclude_files = { "target/**" }

-- The runner's own Lua replaces parts of the standard library.
files["cartridges/lua-runner/src/api/*.lua"] = { ignore = { "121", "122" } }
-- Extends the standard library, as many games do.
files["cartridges/lua-runner/tests/runner/ordinary.lua"] = { ignore = { "142", "143" } }
-- Declarations for editors, whose functions have no bodies.
files["sdk/lua/multicart.lua"] = { globals = { "console" }, unused = false }
