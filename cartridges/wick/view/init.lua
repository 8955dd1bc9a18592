-- Draws the stage. It changes nothing.
local Show = require("view.show")
local World = require("rules.world")
local hud = require("view.hud")
local island = require("view.island")
local level_view = require("view.level")
local paint = require("view.paint")
local stage = require("stage")

local view = {}

local OPEN = 260 -- the radius at which the iris hides next to nothing

---Closes the picture in on Wick: between screens, and when his flame goes out.
local function iris(canvas)
  local world, shut, x, y = stage.world, stage.shut, 0, 0
  if world then
    local left, top = Show.camera(stage.show, world.level)
    local closing = world.out and (world.out - World.OUT_TICKS + 17) / 16
    shut = math.max(shut, closing or world.tick < world.time and 1 - world.tick / 12 or 0)
    x, y = world.hero.x - left, world.hero.y - top - 8
  elseif stage.pawn then
    x, y = stage.pawn.x, stage.pawn.y - 10
  end
  if shut <= 0 then return end
  if shut >= 1 or canvas.view().reduced_motion then
    return canvas.rect(0, 0, console.WIDTH, console.HEIGHT, console.alpha(paint.INK, shut))
  end
  canvas.circle(x, y, 2 * OPEN, paint.INK, { outline = 2 * OPEN - OPEN * (1 - shut) ^ 2 })
end

---@param canvas Canvas
function view.draw(canvas)
  if stage.world then level_view.draw(canvas, stage.world, stage.show) else island.draw(canvas) end
  if stage.speech then
    hud.speech(canvas, stage.speech)
  elseif stage.card then
    hud.card(canvas, stage.world)
  elseif stage.waits_for == "play" then
    hud.playing(canvas, stage.world)
  end
  iris(canvas)
end

return view
