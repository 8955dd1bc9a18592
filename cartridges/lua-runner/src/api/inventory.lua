-- Lists all that exists before any script, in a steady order, so that a snapshot can name it.
local native, lua_pcall, describe, loader = ...
local protect, select = native.protect, select

-- A panic of the console's comes through here as an error too. It makes `describe` fail, and is then passed on.
local function handler(problem) return (select(2, lua_pcall(describe, problem))) end
local function attempt(body, ...) return protect(handler, body, ...) end

-- The tables that the runner holds on to. `heap` knows the first two by their places.
local roots = {
  _G, loader.loaded, loader.package, loader.preload, loader.loading, loader.libraries,
  getmetatable(""), console.Rng, console.Repeat, select(5, ...),
}
local tables, builtins, seen = {}, { (coroutine.running()) }, {}

local function add(value)
  local list = type(value) == "table" and tables or type(value) == "function" and builtins
  if list and not seen[value] then seen[value], list[#list + 1] = true, value end
end

for _, root in ipairs(roots) do add(root) end
for _, other in ipairs({ (ipairs({})), (utf8.codes("")), (utf8.codes("", true)) }) do add(other) end

-- What scripts can name comes first. Then come the functions' upvalues, which a waiting coroutine can hold.
local tables_read, builtins_read = 0, 1
local function read_tables()
  while tables_read < #tables do
    tables_read = tables_read + 1
    local t = tables[tables_read]
    for _, key in ipairs(native.sorted_keys(t)) do add(t[key]) end
    add(getmetatable(t))
  end
end
read_tables()
add(attempt)
while builtins_read < #builtins do
  builtins_read = builtins_read + 1
  for place = 1, math.huge do
    local exists, value = native.upvalue(builtins[builtins_read], place)
    if not exists then break end
    add(value)
  end
  read_tables()
end

return roots, tables, builtins, attempt
