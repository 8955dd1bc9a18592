-- What stock Lua has around a script, as far as it can stay inside the cartridge: `require`, `load`, `package`, `debug`
-- and `os`. All else of theirs and of `io` is nil, and `report.rs` explains that to a script which uses it anyway.
local native, check = ...
local error, rawget, setmetatable, type = error, rawget, setmetatable, type
local concat, format, gsub = table.concat, string.format, string.gsub
local getinfo, running = native.getinfo, coroutine.running

local function refuse(name)
  error(name .. " is not available, since a game cannot reach outside its cartridge: use require", 0)
end

function dofile() refuse("dofile") end
function loadfile() refuse("loadfile") end
string.dump = nil
io = {}

-- Game time, from a start that follows the seed, so that `math.randomseed(os.time())` does what it was meant to.
os = {
  clock = native.seconds,
  time = function() return (native.seed() & 0xffffffffffff) + (native.seconds() // 1 | 0) end,
}

-- The stack

local MOST_LEVELS = 24

local function describe(info)
  if info.what == "main" then return "main chunk" end
  if not info.name then return format("function <%s:%d>", info.short_src, info.linedefined) end
  return format("%s '%s'", info.namewhat == "global" and "function" or info.namewhat, info.name)
end

-- It lists the script's own functions only, so it reads the same under every version of the runner.
local function traceback(thread, text, level)
  if type(thread) ~= "thread" then thread, text, level = running(), thread, text end
  if text ~= nil and type(text) ~= "string" and type(text) ~= "number" then return text end
  local lines = { text and text .. "\nstack traceback:" or "stack traceback:" }
  local first = thread == running() and (level or 1) + 1 or level or 0
  for place = first, first + MOST_LEVELS do
    local info = getinfo(thread, place, "Sln")
    if not info then break end
    if place == first + MOST_LEVELS then
      lines[#lines + 1] = "..."
    elseif info.what ~= "C" then
      lines[#lines + 1] = format("%s:%d: in %s", info.short_src, info.currentline, describe(info))
    end
  end
  return concat(lines, "\n\t")
end

debug = { getinfo = getinfo, traceback = traceback }

-- Modules. The default digest takes in the fields of `package` and `package.loaded`, so theirs must stay as they are
-- for stored replays to hold. All else comes through `__index`, where no digest looks.

local libraries = { _G = _G, debug = debug, io = io, os = os }
local loaded = { coroutine = coroutine, math = math, string = string, table = table, utf8 = utf8 }
local preload, loading = {}, {}

local function searchpath(name, path, separator, replacement)
  check(name, "string", 1, "searchpath")
  check(path, "string", 2, "searchpath")
  local stem = name
  if separator ~= "" then
    stem = gsub(name, gsub(separator or ".", "%p", "%%%0"), function() return replacement or "/" end)
  end
  local file = native.search(stem, path)
  if file then return file end
  return nil, "no file of the cartridge for '" .. name .. "'"
end

local package = setmetatable({ loaded = setmetatable(loaded, { __index = libraries }), path = "" }, {
  __index = { preload = preload, config = "/\n;\n?\n!\n-\n", cpath = "", searchpath = searchpath },
})
_G.package, libraries.package = package, package

-- The function that makes a module, and its second argument. A cartridge's own `debug.lua` comes before the library.
local function find(name)
  if preload[name] ~= nil then
    native.may_load()
    return preload[name], ":preload:"
  end
  local path = package.path
  local text, file = native.find_module(name, type(path) == "string" and path or "")
  if not text and libraries[name] then return nil end
  if not text then error(file, 0) end
  local chunk, problem = native.compile(text, "@" .. file)
  return chunk or error(problem, 0), file
end

function require(name)
  check(name, "string", 1, "require")
  if rawget(loaded, name) == nil then
    if loading[name] then error("module '" .. name .. "' requires itself, directly or through another", 0) end
    local chunk, file = find(name)
    if not chunk then return libraries[name] end
    loading[name] = true
    local _ <close> = setmetatable({}, { __close = function() loading[name] = nil end })
    local module = chunk(name, file)
    if module ~= nil then loaded[name] = module elseif rawget(loaded, name) == nil then loaded[name] = true end
  end
  return loaded[name]
end

function load(text, name, _, environment)
  if type(text) == "function" then
    local pieces = {}
    for piece in text do
      if piece == "" then break end
      pieces[#pieces + 1] = piece
    end
    text = concat(pieces)
  end
  check(text, "string", 1, "load")
  local chunk, problem = native.compile(text, name or "=(load)", environment)
  if chunk then return chunk end
  return nil, problem
end

return { loaded = loaded, package = package, preload = preload, loading = loading, libraries = libraries }
