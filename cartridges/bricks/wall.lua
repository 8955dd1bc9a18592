-- A grid of bricks. Rows and columns count from 1, and each cell is a letter as in levels.lua.
local field = require("field")

local Wall = {}
Wall.__index = Wall

-- What a hit leaves behind, where that is not a gap. A cracked brick is a t.
local AFTER_HIT = { T = "t", ["#"] = "#" }

function Wall.new(rows)
  local cells = {}
  for row, text in ipairs(rows) do
    if #text ~= field.COLUMNS or text:find("[^1-6Tt*#.]") then
      error(("row %d of the wall must be %d of the letters 1-6 T t * # ."):format(row, field.COLUMNS))
    end
    cells[row] = {}
    for letter in text:gmatch(".") do table.insert(cells[row], letter) end
  end
  return setmetatable({ cells = cells }, Wall)
end

function Wall.cell_at(x, y)
  return math.floor((y - field.WALL_TOP) / field.BRICK_HEIGHT) + 1, math.floor((x - field.LEFT) / field.BRICK_WIDTH) + 1
end

function Wall.middle_of(row, column)
  return field.LEFT + (column - 0.5) * field.BRICK_WIDTH, field.WALL_TOP + (row - 0.5) * field.BRICK_HEIGHT
end

-- The brick in a cell, or nil.
function Wall:brick(row, column)
  local letter = self.cells[row] and self.cells[row][column]
  return letter ~= "." and letter or nil
end

-- Hits a brick, and says whether it broke. A hard hit breaks all but steel.
function Wall:hit(row, column, hard)
  local letter = self:brick(row, column)
  local left = (letter == "#" or not hard) and AFTER_HIT[letter]
  self.cells[row][column] = left or "."
  return not left
end

-- The bricks that are still to break, as { row, column }, from the top.
function Wall:targets()
  local targets = {}
  for row, letters in ipairs(self.cells) do
    for column, letter in ipairs(letters) do
      if letter ~= "." and letter ~= "#" then targets[#targets + 1] = { row, column } end
    end
  end
  return targets
end

function Wall:rows()
  local rows = {}
  for row, letters in ipairs(self.cells) do rows[row] = table.concat(letters) end
  return rows
end

return Wall
