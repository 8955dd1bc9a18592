-- The words and figures over the picture.
local World = require("rules.world")
local paint = require("view.paint")
local record = require("record")
local stage = require("stage")
local stops = require("stops")
local things = require("rules.things")

local hud = {}

local WIDTH, HEIGHT = console.WIDTH, console.HEIGHT
local MIDDLE, CENTERED = WIDTH // 2, { align = "center" }
local TITLE_TICKS = 130

---This level's fireflies, with those of earlier visits.
---@param world World
local function caught(world)
  local fireflies = World.fireflies(world)
  for number, is_kept in ipairs(record.of(stops[stage.stop]).fireflies) do
    fireflies[number] = fireflies[number] or is_kept
  end
  return fireflies
end

---@param world World
local function sign_in_reach(world)
  for _, thing in ipairs(world.level.things) do
    if thing.kind == "sign" and things.meet(world, thing) then return thing.text end
  end
end

local function notice(canvas, text)
  local width, height = paint.measure(canvas, text, 260)
  paint.panel(canvas, MIDDLE - width // 2 - 6, 18, width // 2 * 2 + 12, height + 7)
  paint.text(canvas, text, MIDDLE - width // 2, 23, paint.CREAM, { wrap = 260 })
end

---@param canvas Canvas
---@param world World
function hud.playing(canvas, world)
  local stop, sign = stops[stage.stop], sign_in_reach(world)
  paint.fireflies(canvas, caught(world), 4, 13)
  if stage.is_race or record.is_lit(stop) then
    local millis = stage.is_race and console.score() or console.ticks_to_millis(world.time)
    paint.text(canvas, console.format_time(millis), WIDTH - 38, 5, paint.CREAM)
  end
  if stage.leaving > 0 then
    notice(canvas, "Hold to go back to the island")
    canvas.rect(MIDDLE - 40, 37, 80 * stage.leaving // stage.LEAVE_TICKS, 2, paint.FLAME)
  elseif sign then
    notice(canvas, paint.with_keys(canvas, sign))
  elseif world.time < TITLE_TICKS then
    canvas.group(function()
      paint.text(canvas, stop.title, MIDDLE, 26, paint.GOLD, { align = "center", zoom = 2 })
    end, { alpha = math.min(1, (TITLE_TICKS - world.time) / 20) })
  end
end

---How a level went.
---@param canvas Canvas
---@param world World
function hud.card(canvas, world)
  local stop, card = stops[stage.stop], stage.card
  local is_starred = card.millis <= stop.par * 1000
  paint.panel(canvas, 12, 24, 128, 80)
  paint.text(canvas, stop.title, 76, 31, paint.GOLD, CENTERED)
  paint.fireflies(canvas, caught(world), 61, 53)
  local time = console.format_time(card.millis) .. (card.is_best and "  Your best!" or "")
  paint.text(canvas, time, 76, 59, paint.CREAM, CENTERED)
  local star = (is_starred and "Inside %d seconds" or "A star for %d seconds"):format(stop.par)
  paint.text(canvas, star, 82, 72, is_starred and paint.GOLD or paint.DIM, CENTERED)
  local tint = not is_starred and 0x6f5a8c or nil
  paint.sprite(canvas, "star", 0, 75 - paint.measure(canvas, star) // 2, 80, { tint = tint })
  paint.hint(canvas, "{jump}: Go on", 76, 90, "center")
end

---@param canvas Canvas
---@param speech Speech
function hud.speech(canvas, speech)
  local top = stage.world and 8 or HEIGHT - 34
  paint.panel(canvas, 16, top, WIDTH - 32, 31)
  if speech.who == "owl" then
    paint.sprite(canvas, "owl", 0, 34, top + 24)
  elseif speech.who == "wick" then
    paint.sprite(canvas, "idle", 0, 34, top + 26)
    paint.sprite(canvas, "flame", stage.tick // 5, 34, top + 16)
  end
  local color = speech.who and paint.CREAM or paint.DIM
  paint.text(canvas, speech.text:sub(1, speech.shown), speech.who and 50 or 26, top + 6, color)
  if speech.shown == #speech.text then paint.sprite(canvas, "more", 0, WIDTH - 25, top + 26 + stage.tick // 20 % 2) end
  paint.hint(canvas, "{jump}: Next   {leave}: Skip", WIDTH - 20, stage.world and top + 32 or top - 10, "right")
end

return hud
