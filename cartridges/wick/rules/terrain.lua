-- What the tiles of a level mean to something that moves. Places are in pixels, with y down.
local terrain = {}

local TILE = 12
terrain.TILE = TILE

---The tile in a column and row, from 0. Both sides are walls, and the top row goes on upward.
---@param level Level
---@return string? class
local function tile(level, column, row)
  if column < 0 or column >= level.columns then return "ground" end
  return level.map:class_of((level.map:tile("ground", column, math.max(row, 0))))
end

---Whether a box overlaps a tile of this kind. Touching its edge does not count.
---@param level Level
---@param kind "ground"|"plank"|"thorns"
---@param left number
---@param top number
---@param right number
---@param bottom number
function terrain.overlaps(level, kind, left, top, right, bottom)
  for row = top // TILE, -(-bottom // TILE) - 1 do
    for column = left // TILE, -(-right // TILE) - 1 do
      if tile(level, column, row) == kind then return true end
    end
  end
  return false
end

---The top of the ground or plank that feet meet as they fall from one height to another, less than a tile down.
---@param level Level
---@param left number
---@param right number
---@param from number
---@param to number
---@return number?
function terrain.floor_between(level, left, right, from, to)
  local row = to // TILE
  if row * TILE < from then return nil end
  for column = left // TILE, -(-right // TILE) - 1 do
    local kind = tile(level, column, row)
    if kind == "ground" or kind == "plank" then return row * TILE end
  end
end

return terrain
