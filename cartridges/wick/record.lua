-- What the player has done in all their games: the cartridge's progress.
local stops = require("stops")

---@class LevelRecord
---@field fireflies boolean[] Which of the three have been caught.
---@field best? integer The best time, in milliseconds. A level that has one is lit.

local record = {
  FIREFLIES = 3,
  ---@type { levels: table<string, LevelRecord>, seen: table<string, boolean> }
  kept = { levels = {}, seen = {} },
}

local NOTHING = { fireflies = {} }

local function as_table(value) return type(value) == "table" and value or {} end

---Takes over what earlier games kept. Whatever in it makes no sense counts as not done.
---@param progress any
function record.restore(progress)
  local levels, seen = as_table(as_table(progress).levels), as_table(as_table(progress).seen)
  for id, level in pairs(levels) do
    local best, caught, fireflies = as_table(level).best, as_table(as_table(level).fireflies), {}
    for number = 1, record.FIREFLIES do fireflies[number] = caught[number] == true end
    record.kept.levels[id] = { fireflies = fireflies, best = math.type(best) == "integer" and best > 0 and best or nil }
  end
  for id, is_seen in pairs(seen) do record.kept.seen[id] = is_seen == true or nil end
end

---@param stop Stop
---@return LevelRecord
function record.of(stop) return record.kept.levels[stop.id] or NOTHING end

---@param stop Stop
function record.is_lit(stop) return record.of(stop).best ~= nil end

---@param stop Stop
function record.has_star(stop) return record.is_lit(stop) and record.of(stop).best <= stop.par * 1000 end

---@return integer lamps, integer fireflies, integer stars
function record.totals()
  local lamps, fireflies, stars = 0, 0, 0
  for _, stop in ipairs(stops) do
    lamps, stars = lamps + (record.is_lit(stop) and 1 or 0), stars + (record.has_star(stop) and 1 or 0)
    for _, is_caught in ipairs(record.of(stop).fireflies) do fireflies = fireflies + (is_caught and 1 or 0) end
  end
  return lamps, fireflies, stars
end

---Whether the path has come as far as a level. A secret one may still lack its fireflies.
---@param stop Stop
function record.is_reached(stop) return not stop.after or record.is_lit(stop.after) end

---@param stop Stop
function record.is_open(stop) return record.is_reached(stop) and select(2, record.totals()) >= (stop.needs or 0) end

---Keeps the fireflies of a go at a level, and its time if it reached the lamp.
---@param stop Stop
---@param caught boolean[]
---@param millis? integer
function record.add(stop, caught, millis)
  local old, fireflies = record.of(stop), {}
  for number = 1, record.FIREFLIES do fireflies[number] = old.fireflies[number] or caught[number] or false end
  local best = millis and math.min(millis, old.best or millis) or old.best
  record.kept.levels[stop.id] = { fireflies = fireflies, best = best }
  console.set_progress(record.kept)
end

---Notes that a cutscene has been shown.
---@param id string
function record.see(id)
  record.kept.seen[id] = true
  console.set_progress(record.kept)
end

return record
