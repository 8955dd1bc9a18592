-- Lua's standard library, without what differs from one run to the next. A script may replace any global, so it uses
-- only what is captured here. Keep lines up to `resume` where they are: a caught error, and so a hash, can name one.
local native = ...
local error, getmetatable, rawget, select, type = error, getmetatable, rawget, select, type
local lua_setmetatable, lua_tostring, lua_format = setmetatable, tostring, string.format
local concat, move, lua_unpack, find, gsub = table.concat, table.move, table.unpack, string.find, string.gsub
local length, sorted_keys, lua_next, math_type = native.length, native.sorted_keys, next, math.type

local function check(value, wanted, position, name)
  if type(value) ~= wanted then
    error(lua_format("bad argument #%d to '%s' (%s expected, got %s)", position, name, wanted, type(value)), 0)
  end
end

local function metafield(value, name)
  local meta = getmetatable(value)
  if meta ~= nil and type(value) == "table" then
    meta = native.metatable_of(value)
    return rawget(meta, name)
  end
end

-- Order and length

next, rawlen = native.next, native.rawlen

function pairs(t)
  local own = metafield(t, "__pairs")
  if own then return own(t) end
  check(t, "table", 1, "pairs")
  -- A script can keep the iterator, so it shares no variable with this file.
  local keys, place, get = sorted_keys(t), 0, rawget
  return function()
    while true do
      place = place + 1
      local key = keys[place]
      if key == nil then return nil end
      local value = get(t, key)
      if value ~= nil then return key, value end
    end
  end, t, nil
end

function table.insert(t, ...)
  check(t, "table", 1, "insert")
  local count, last = select("#", ...), length(t)
  if count == 1 then
    t[last + 1] = ...
    return
  end
  if count ~= 2 then error("wrong number of arguments to 'insert'", 0) end
  local place, value = ...
  check(place, "number", 2, "insert")
  if place < 1 or place > last + 1 or place % 1 ~= 0 then
    error("bad argument #2 to 'insert' (position out of bounds)", 0)
  end
  move(t, place, last, place + 1)
  t[place] = value
end

function table.remove(t, place)
  check(t, "table", 1, "remove")
  local last = length(t)
  place = place or last
  check(place, "number", 2, "remove")
  if place ~= last and (place < 1 or place > last + 1) then
    error("bad argument #2 to 'remove' (position out of bounds)", 0)
  end
  local value = t[place]
  move(t, place + 1, last, place)
  t[place > last and place or last] = nil
  return value
end

function table.concat(t, separator, first, last)
  check(t, "table", 1, "concat")
  return concat(t, separator, first, last or length(t))
end

-- `unpack({...})` is expected to pass over nils, so it looks as far as a call's arguments can go.
function table.unpack(t, first, last)
  if last == nil then
    check(t, "table", 1, "unpack")
    last = length(t)
    if last < 255 and not metafield(t, "__len") then
      for key in lua_next, t do
        if math_type(key) == "integer" and key > last and key <= 255 then last = key end
      end
    end
  end
  return lua_unpack(t, first, last)
end
unpack = table.unpack

local function less(a, b) return a < b end

-- A merge sort, since Lua's own picks its pivots by the clock. Equal items keep their order.
function table.sort(t, before)
  check(t, "table", 1, "sort")
  before = before or less
  check(before, "function", 2, "sort")
  local count, width = length(t), 1
  local from, to = move(t, 1, count, 1, {}), {}
  while width < count do
    for start = 1, count, 2 * width do
      local left, right, middle, last = start, start + width, start + width, start + 2 * width - 1
      if last > count then last = count end
      for place = start, last do
        if left == middle or (right <= last and before(from[right], from[left])) then
          to[place], right = from[right], right + 1
        else
          to[place], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, t)
end

-- Text without addresses

local names, without_addresses = lua_setmetatable({}, { __mode = "k" })
local has_address = { table = true, ["function"] = true, thread = true }

local function show(value, new_name)
  if not has_address[type(value)] or metafield(value, "__tostring") then return lua_tostring(value) end
  names[value] = names[value] or new_name and new_name()
  return lua_format("%s: 0x%08x", type(value), names[value] or 0)
end

function tostring(value) return show(value, native.new_name) end

function print(...)
  local count, texts = select("#", ...), { ... }
  for place = 1, count do texts[place] = show(texts[place]) end
  native.write(concat(texts, "\t", 1, count))
end

function string.format(pattern, ...)
  local count, values = select("#", ...), { ... }
  if type(pattern) == "string" and find(pattern, "p", 1, true) then
    pattern = without_addresses(pattern, values)
  end
  for place = 1, count do
    if has_address[type(values[place])] then values[place] = show(values[place], native.new_name) end
  end
  local format = lua_format
  return (format(pattern, lua_unpack(values, 1, count)))
end

-- The collector, which runs at other moments in a replay

function setmetatable(t, meta)
  check(t, "table", 1, "setmetatable")
  if meta ~= nil then
    check(meta, "table", 2, "setmetatable")
    -- `__mode` needs no check, since `c/lua.c` hides it from the collector. A finaliser has no such way out: one
    -- that was accepted and never called would leave the game's clean-up undone in silence. Lua looks for `__gc`
    -- only here, so adding it to a metatable later does nothing.
    if rawget(meta, "__gc") ~= nil then
      error("__gc would run at another moment in a replay: call your clean-up yourself", 0)
    end
  end
  return lua_setmetatable(t, meta)
end

function collectgarbage() return 0 end

-- Caught errors. Those of the console's functions are userdata, and a script expects text.

local protect, message = native.protect, native.message

local function as_text(problem)
  if type(problem) == "userdata" then problem = message(problem) end
  return problem
end

function pcall(body, ...) return protect(as_text, body, ...) end

function xpcall(body, handler, ...)
  check(handler, "function", 2, "xpcall")
  return protect(function(problem)
    -- Not `as_text`: `message` counts stack levels to name the function that failed.
    if type(problem) == "userdata" then problem = message(problem) end
    return handler(problem)
  end, body, ...)
end

-- Coroutines

local lua_create, lua_resume, lua_close = coroutine.create, coroutine.resume, coroutine.close

local function resumed(thread, ok, ...)
  if ok then return true, ... end
  local problem = as_text(...)
  if type((...)) == "userdata" then native.replace_error(thread, problem) end
  return false, problem
end
local function resume(thread, ...) return resumed(thread, lua_resume(thread, ...)) end

local function create(body)
  check(body, "function", 1, "create")
  local thread = lua_create(body)
  native.watch(thread)
  return thread
end

local function results(ok, ...)
  if not ok then error(..., 0) end
  return ...
end

local function step(thread, ...) return results(resume(thread, ...)) end

coroutine.create, coroutine.resume = create, resume

-- A kept function's variables are hashed in order of name, so `thread` and `own_step` cannot be renamed.
function coroutine.wrap(body)
  local thread, own_step = create(body), step
  return function(...) return own_step(thread, ...) end
end

function coroutine.close(thread)
  check(thread, "thread", 1, "coroutine.close")
  local ok, problem = lua_close(thread)
  if ok then return true end
  return false, as_text(problem)
end

-- Turns each `%p` into a `%s`, and its value into the number that `tostring` gives it.
function without_addresses(pattern, values)
  local place = 0
  return (gsub(pattern, "(%%[^%a%%]*)(.)", function(start, kind)
    if kind ~= "%" then place = place + 1 end
    if kind ~= "p" then return nil end
    local value = values[place]
    if has_address[type(value)] then names[value] = names[value] or native.new_name() end
    values[place] = has_address[type(value)] and lua_format("0x%08x", names[value] or 0) or "(null)"
    return start .. "s"
  end))
end

return check, names
