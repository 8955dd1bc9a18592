-- The bot. It skips the talk, and takes each level along a stored route that catches all its fireflies.
local record = require("record")
local routes = require("routes")
local stage = require("stage")
local stops = require("stops")

local LETTERS = { left = "L", right = "R", jump = "J", flare = "F", leave = "M" }

---The letters of the actions that a route holds in its tick after `time`.
---@return string
local function along(route, time)
  for letters, ticks in route:gmatch("([%u-]+)(%d+)") do
    time = time - tonumber(ticks)
    if time < 0 then return letters end
  end
  return "M" -- The route has been lost, so the level is begun again.
end

---The way to the first level that is open and dark, or "J" once there. With none, any level will do.
local function choice()
  for index, stop in ipairs(stops) do
    if record.is_open(stop) and not record.is_lit(stop) then
      return index < stage.stop and "L" or index > stage.stop and "R" or "J"
    end
  end
  return "J"
end

local function wanted()
  if stage.waits_for == "play" then return along(routes[stops[stage.stop].id], stage.world.time) end
  if not stage.waits_for or stage.tick % 30 ~= 29 then return "" end
  return stage.waits_for == "choice" and choice() or stage.card and "J" or "M"
end

---@param controls Controls
return function(controls)
  local letters = wanted()
  for action, letter in pairs(LETTERS) do
    local is_wanted = letters:find(letter) ~= nil
    if is_wanted ~= (stage.held[action] or false) then controls[is_wanted and "press" or "release"](action) end
  end
end
