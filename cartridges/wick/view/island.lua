-- The island, where a level is chosen and the story begins and ends.
local Hero = require("rules.hero")
local cast = require("view.cast")
local paint = require("view.paint")
local record = require("record")
local sparks = require("view.sparks")
local stage = require("stage")
local stops = require("stops")

local island = {}

local WIDTH, HEIGHT = console.WIDTH, console.HEIGHT
local LAMP_X, LAMP_Y = 272, 24

local function beam(canvas)
  local across = math.cos(stage.tick / 70)
  local reach = across > 0 and -WIDTH or WIDTH
  for _, spread in ipairs({ 26, 12 }) do
    local corners = { LAMP_X, LAMP_Y - 1, LAMP_X + reach, LAMP_Y + 30 - spread, LAMP_X + reach, LAMP_Y + 30 + spread,
      LAMP_X, LAMP_Y + 1 }
    canvas.polygon(corners, console.alpha(paint.GOLD, 0.17 * math.abs(across)), { additive = true })
  end
  canvas.rect(LAMP_X - 2, LAMP_Y - 2, 5, 3, paint.GOLD)
  paint.glow(canvas, LAMP_X, LAMP_Y, 18, paint.GOLD, 0.5)
end

---The dotted way to a level.
---@param stop Stop
local function path(canvas, stop)
  local across, down = stop.x - stop.after.x, stop.y - stop.after.y
  local dots = math.sqrt(across * across + down * down) // 5
  for dot = 1, dots - 1 do
    local x, y = stop.after.x + across * dot // dots, stop.after.y - 2 + down * dot // dots
    canvas.rect(x, y, 1, 1, stop.needs and paint.LIME or paint.CREAM)
  end
end

local function levels(canvas)
  for _, stop in ipairs(stops) do
    if stop.after and record.is_open(stop) then path(canvas, stop) end
  end
  for _, stop in ipairs(stops) do
    if record.is_open(stop) then
      paint.sprite(canvas, "stop", record.is_lit(stop) and 1 or 0, stop.x, stop.y + 2)
      if record.is_lit(stop) then paint.glow(canvas, stop.x, stop.y - 1, 12, paint.FLAME, 0.4) end
    elseif record.is_reached(stop) then
      paint.sprite(canvas, "firefly", stage.tick // 8, stop.x, stop.y + 3)
    end
  end
end

---What has been done in the chosen level, and in all of them.
local function caption(canvas)
  local stop, _, fireflies, stars = stops[stage.stop], record.totals()
  local done, top = record.of(stop), HEIGHT - 29
  paint.panel(canvas, 6, top, WIDTH - 12, 26)
  paint.sprite(canvas, "firefly", 0, WIDTH - 85, top + 13)
  paint.text(canvas, fireflies .. "/" .. #stops * record.FIREFLIES, WIDTH - 78, top + 5, paint.CREAM)
  paint.sprite(canvas, "star", 0, WIDTH - 43, top + 13)
  paint.text(canvas, stars .. "/" .. #stops, WIDTH - 36, top + 5, paint.CREAM)
  if not record.is_open(stop) then
    paint.text(canvas, "A secret way", 12, top + 4, paint.LIME)
    return paint.text(canvas, ("It opens to %d fireflies."):format(stop.needs), 12, top + 15, paint.DIM)
  end
  paint.text(canvas, stop.title, 12, top + 4, paint.GOLD)
  local x = 18 + paint.measure(canvas, stop.title)
  paint.fireflies(canvas, done.fireflies, x, top + 12)
  if record.has_star(stop) then paint.sprite(canvas, "star", 0, x + 39, top + 12) end
  local times = done.best and ("Best %s   Star %d s"):format(console.format_time(done.best), stop.par)
  paint.text(canvas, times or "Its lamp is dark.", 12, top + 15, paint.DIM)
  paint.hint(canvas, "{left} {right}: Choose   {jump}: Go", WIDTH - 12, top + 15, "right")
end

---@param canvas Canvas
function island.draw(canvas)
  canvas.sprite("scenery/island.png", 0, 0, WIDTH, HEIGHT)
  paint.sprite(canvas, "ship", 0, stage.ship.x, stage.ship.y + stage.tick // 40 % 2)
  if stage.beam then beam(canvas) end
  if stage.gale then sparks.air(canvas, "gale", 0, 0, stage.tick) end
  if stage.pawn then
    levels(canvas)
    local hero = Hero.new(stage.pawn.x, stage.pawn.y - 4)
    hero.standing = not stage.pawn.is_moving
    cast.wick(canvas, hero, stage.tick, 0)
    paint.glow(canvas, hero.x, hero.y - 12, 18, paint.FLAME, 0.3)
  end
  if stage.owl then cast.owl(canvas, stage.owl, stage.tick) end
  if stage.waits_for ~= "reading" then caption(canvas) end
end

return island
