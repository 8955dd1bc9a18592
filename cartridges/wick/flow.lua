-- The course of a whole game. It is one coroutine, which `update` resumes once a tick.
local Level = require("rules.level")
local Show = require("view.show")
local World = require("rules.world")
local record = require("record")
local scenes = require("scenes")
local sound = require("sound")
local stage = require("stage")
local stops = require("stops")

local flow = {}

local HOP_TICKS = 10

---@type Tell
local function tell(news, x, y)
  Show.note(stage.show, news, x, y, stage.tick)
  sound.play(news)
  if news == "out" or news == "splash" then stage.falls = stage.falls + 1 end
  -- A firefly is kept from the moment that it is caught, even if the level is then left.
  if news == "firefly" and not stage.is_race then
    record.add(stops[stage.stop], World.fireflies(stage.world))
    console.set_score((select(2, record.totals())))
  end
end

local function enter(index)
  local world = World.new(Level.load(stops[index].id))
  stage.stop, stage.world, stage.show, stage.card, stage.leaving = index, world, Show.new(world), nil, 0
  sound.set_music(world.level.place)
end

---Plays the level that has been entered, until its lamp is lit or the player leaves.
---@return boolean is_done
local function play()
  local world = stage.world
  stage.waits_for = "play"
  repeat
    stage.next_tick()
    World.step(world, stage.held, tell)
    Show.follow(stage.show, world, tell)
    sound.follow(world)
    local asks_to_leave = stage.pressed.leave or stage.held.leave and stage.leaving > 0
    stage.leaving = asks_to_leave and not stage.is_race and stage.leaving + 1 or 0
    if stage.is_race then console.set_score(console.ticks_to_millis(stage.raced + world.time)) end
  until world.is_done or stage.leaving == stage.LEAVE_TICKS
  stage.waits_for = nil
  sound.set_music(nil)
  return world.is_done
end

---Lets the hero come to rest by the lamp.
local function linger(ticks)
  for _ = 1, ticks do
    stage.next_tick()
    World.settle(stage.world)
    Show.follow(stage.show, stage.world, tell)
  end
end

---Hops from one level's place on the island to another's.
local function hop(index)
  local from, to = stops[stage.stop], stops[index]
  stage.stop = index
  sound.play("hop")
  for step = 1, HOP_TICKS do
    stage.next_tick()
    local part = step / HOP_TICKS
    local x, y = from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part - 40 * part * (1 - part)
    stage.pawn = { x = x, y = y, is_moving = step < HOP_TICKS }
    -- A press in mid-hop is not lost: the hop ends, and the choice goes on from there.
    if stage.pressed.left or stage.pressed.right or stage.pressed.jump then
      stage.pawn = { x = to.x, y = to.y }
      return true
    end
  end
end

local function choose()
  stage.waits_for = "choice"
  local has_press = false
  while true do
    if not has_press then stage.next_tick() end
    local way = (stage.pressed.right and 1 or 0) - (stage.pressed.left and 1 or 0)
    local beside = way ~= 0 and stops[stage.stop + way]
    if stage.pressed.jump and record.is_open(stops[stage.stop]) then break end
    has_press = false
    if beside and record.is_reached(beside) then
      has_press = hop(stage.stop + way)
    elseif way ~= 0 or stage.pressed.jump then
      sound.play("refuse")
    end
  end
  stage.waits_for = nil
  sound.play("choose")
end

local function go_to_island()
  local stop, lamps, fireflies = stops[stage.stop], record.totals()
  stage.world, stage.show, stage.card, stage.pawn = nil, nil, nil, { x = stop.x, y = stop.y }
  stage.beam = record.kept.seen.ending
  stage.ship = stage.beam and scenes.harbour() or { x = 14 + lamps, y = 121 }
  console.set_score(fireflies)
  sound.set_music("island")
end

---The first level on the path that is still dark.
local function next_dark()
  for index, stop in ipairs(stops) do
    if not stop.needs and not record.is_lit(stop) then return index end
  end
end

local function index_of(id)
  for index, stop in ipairs(stops) do
    if stop.id == id then return index end
  end
  error(("there is no level %q"):format(tostring(id)))
end

---Plays the level that has been entered, with its cutscene and its card, and keeps what was won.
---@return boolean is_newly_lit
local function visit()
  local stop, world = stops[stage.stop], stage.world
  scenes.show_once(stop.id)
  if not play() then return false end
  local millis, best = console.ticks_to_millis(world.time), record.of(stop).best
  record.add(stop, World.fireflies(world), millis)
  linger(50)
  stage.card, stage.waits_for = { millis = millis, is_best = best ~= nil and millis < best }, "reading"
  repeat linger(1) until stage.pressed.jump
  stage.waits_for = nil
  return best == nil
end

local function end_story()
  scenes.show_once("ending")
  local lamps, fireflies, stars = record.totals()
  console.set_stat("Lamps lit", lamps)
  console.set_stat("Fireflies", fireflies)
  console.set_stat("Stars", stars)
  console.set_stat("Times put out", stage.falls)
  console.finish()
end

---The island, and each level that is chosen on it. The game ends when the lighthouse is first lit.
---@param first? string A level to start in, for play scripts.
function flow.story(first)
  if first then
    enter(index_of(first))
    visit()
    stage.close()
  else
    stage.stop = next_dark() or index_of("stair")
  end
  go_to_island()
  if not first then scenes.show_once("opening") end
  while next_dark() or record.kept.seen.ending do
    choose()
    stage.close()
    enter(stage.stop)
    local is_newly_lit = visit()
    stage.close()
    go_to_island()
    if is_newly_lit and next_dark() then
      for _ = 1, 24 do stage.next_tick() end
      hop(next_dark())
    end
  end
  end_story()
end

---The levels of the path one after another, with no cutscenes. The clock stops between them.
function flow.race()
  for index, stop in ipairs(stops) do
    if not stop.needs then
      if stage.world then stage.close() end
      enter(index)
      play()
      stage.raced = stage.raced + stage.world.time
      console.set_stat("Times put out", stage.falls)
      console.set_stat(stop.title, console.ticks_to_millis(stage.world.time), "millis")
      linger(70)
    end
  end
  console.finish()
end

return flow
