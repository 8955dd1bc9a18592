-- Dust, sparks and spray. Each is worked out from the age of its moment, so none is stored.
local paint = require("view.paint")

local sparks = {}

---@class Burst
---@field count integer
---@field ticks integer
---@field speed number
---@field rise number Added to each spark's speed, upward.
---@field gravity number
---@field color Color
---@field is_flat? boolean It spreads along the ground.

local DUST = { count = 6, ticks = 14, speed = 0.8, rise = 0.25, gravity = 0, color = 0xf3deb8, is_flat = true }
local FIRE = { count = 10, ticks = 22, speed = 1.3, rise = 0.2, gravity = 0, color = paint.GOLD }

---@type table<string, Burst>
local BURSTS = {
  jump = DUST, land = DUST, bounce = DUST, flare = FIRE, ember = FIRE, lantern = FIRE, appear = FIRE,
  ["wall-jump"] = { count = 5, ticks = 14, speed = 0.6, rise = 0, gravity = 0.04, color = paint.CREAM },
  crack = { count = 4, ticks = 26, speed = 0.4, rise = 0, gravity = 0.12, color = 0xcfa987, is_flat = true },
  stomp = { count = 10, ticks = 20, speed = 1.4, rise = 0.6, gravity = 0.1, color = paint.CREAM },
  firefly = { count = 16, ticks = 34, speed = 1.3, rise = 0, gravity = 0, color = paint.LIME },
  lamp = { count = 40, ticks = 70, speed = 2, rise = 1, gravity = 0.04, color = paint.GOLD },
  out = { count = 18, ticks = 32, speed = 1.5, rise = 1.2, gravity = 0.12, color = paint.CREAM },
  splash = { count = 16, ticks = 32, speed = 0.9, rise = 2, gravity = 0.14, color = 0x7fdcf0 },
}

---@param canvas Canvas
---@param moment Moment
---@param tick integer
function sparks.burst(canvas, moment, tick)
  local burst, age = BURSTS[moment.news], tick - moment.tick
  if not burst or age >= burst.ticks then return end
  local part = age / burst.ticks
  for spark = 1, burst.count do
    local angle = (spark + paint.scatter(moment.tick + spark)) / burst.count * 2 * math.pi
    local far = burst.speed * (0.4 + 0.6 * paint.scatter(spark)) * age * (1 - part / 2)
    local fall = burst.gravity * age * age / 2 - burst.rise * age + (burst.is_flat and -1 or math.sin(angle) * far)
    local size = part < 0.3 + 0.4 * paint.scatter(spark + 7) and 2 or 1
    canvas.rect((moment.x + math.cos(angle) * far) // 1, (moment.y + fall) // 1, size, size, burst.color)
  end
end

---What drifts in the air of each place: its colour, its length, and its speed across and down.
local MOTES = {
  wood = { "#a6e06a90", 1, -0.12, 0.1 },
  cave = { "#7fdcf060", 1, 0.03, -0.06 },
  crag = { "#cdd6e350", 9, 2.6, 0.12 },
  tower = { "#f3deb850", 1, 0.05, 0.08 },
  gale = { "#cdd6e390", 18, 7, 0.8 },
}

---Fills the screen with motes, which keep their place as the camera moves.
---@param canvas Canvas
---@param place string
---@param left number
---@param top number
---@param tick integer
function sparks.air(canvas, place, left, top, tick)
  if not MOTES[place] or canvas.view().reduced_motion then return end
  local color, length, across, down = table.unpack(MOTES[place])
  for mote = 1, 22 do
    local drift = tick * (0.6 + 0.8 * paint.scatter(mote + 50))
    local x = (paint.scatter(mote) * 999 + across * drift - left) % (console.WIDTH + length) - length
    local y = (paint.scatter(mote + 25) * 999 + down * drift - top) % console.HEIGHT
    canvas.rect(x // 1, y // 1, length, 1, color)
  end
end

return sparks
