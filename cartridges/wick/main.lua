-- Wick: joins the game's flow, its view and its bot to the console.
local flow = require("flow")
local guide = require("guide")
local record = require("record")
local stage = require("stage")
local stops = require("stops")
local view = require("view")

local go_on

---@param setup Setup
function init(setup)
  stage.is_race = setup.mode == "race"
  assert(not (stage.is_race and setup.position), "a race has no positions")
  if not stage.is_race then record.restore(setup.progress) end
  go_on = coroutine.wrap(stage.is_race and flow.race or flow.story)
  go_on(setup.position and setup.position.level)
end

---@param input Input
---@param effects Effects
function update(input, effects)
  stage.begin_tick(input, effects)
  go_on()
end

---@param canvas Canvas
function draw(canvas) view.draw(canvas) end

function digest()
  local world = stage.world
  return record.kept, stage.stop, stage.waits_for, world and { world.hero, world.touched, world.time, world.sea }
end

function inspect()
  local world, open = stage.world, {}
  for _, stop in ipairs(stops) do
    if record.is_open(stop) then table.insert(open, stop.id) end
  end
  return {
    screen = world and "level" or "island",
    level = stops[stage.stop].id,
    open = open,
    speech = stage.speech and stage.speech.text,
    hero = world and { x = world.hero.x, y = world.hero.y, standing = world.hero.standing },
    falls = stage.falls,
  }
end

function bot() return guide end
