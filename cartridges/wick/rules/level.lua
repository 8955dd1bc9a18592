-- A level, read from its Tiled map. docs/games/wick.md says what a map holds.
local things = require("rules.things")

---@class Level
---@field map TileMap
---@field columns integer
---@field width integer In pixels.
---@field height integer
---@field place string Which scenery and music it has.
---@field sea number The height of the water, or the highest that a tide brings it.
---@field tide number How far the water rises in a tick.
---@field cling boolean The hero can cling to walls and jump off them.
---@field flare boolean
---@field dark boolean
---@field things Thing[]
---@field fireflies Thing[]
---@field start Thing

local Level = {}

---@param id string
---@return Level
function Level.load(id)
  local map = console.TileMap.load("levels/" .. id .. ".tmx")
  local properties = map:properties()
  local level = {
    map = map, columns = map.columns, width = map.columns * map.tile_width, height = map.rows * map.tile_height,
    place = properties.place, sea = properties.sea, tide = properties.tide or 0,
    cling = properties.cling or false, flare = properties.flare or false, dark = properties.dark or false,
    things = {}, fireflies = {},
  }
  for _, object in ipairs(map:objects("things")) do
    if not things.KINDS[object.class] then
      error(("object %d of %s.tmx has the unknown class %q"):format(object.id, id, object.class))
    end
    local thing = {
      id = object.id, kind = object.class, x = object.x, y = object.y, width = object.width, height = object.height,
      phase = object.properties.phase or 0, waits = object.properties.waits, text = object.properties.text,
    }
    table.insert(level.things, thing)
    if thing.kind == "firefly" then table.insert(level.fireflies, thing) end
    if thing.kind == "start" then level.start = thing end
  end
  assert(level.start, id .. ".tmx has no start")
  return level
end

return Level
