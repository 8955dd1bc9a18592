-- One go at one level, tick by tick. The rules know nothing of the console: they take keys, and tell what happened.
local Hero = require("rules.hero")
local terrain = require("rules.terrain")
local things = require("rules.things")

---@alias Tell fun(news: string, x: number, y: number)

---@class World
---@field level Level
---@field hero Hero
---@field time integer The ticks since the level began.
---@field tick integer The ticks since the hero last appeared. Things move by it, so that each try is the same.
---@field touched table<integer, integer> The tick at which each thing was last touched, by its id.
---@field checkpoint Thing
---@field sea number The height of the water.
---@field out? integer The ticks since the flame went out.
---@field is_hurt? boolean
---@field is_done? boolean

local World = { OUT_TICKS = 36 }

local NEAR = 32 -- no thing reaches further than this from its rectangle, sideways
local TIDE_START, TIDE_LAG = 60, 100 -- how far under the hero a tide starts, and the most that it falls behind

local function appear(world)
  local level, place = world.level, world.checkpoint
  world.hero = Hero.new(things.place(world, place, 0))
  world.tick, world.out, world.is_hurt = 0, nil, false
  world.sea = level.tide > 0 and world.hero.y + TIDE_START or level.sea
  for _, thing in ipairs(level.things) do
    world.touched[thing.id] = things.KINDS[thing.kind].is_kept and world.touched[thing.id] and 0 or nil
  end
end

---@param level Level
---@return World
function World.new(level)
  local world = { level = level, time = 0, touched = {}, checkpoint = level.start }
  appear(world)
  return world
end

local function is_near(hero, thing) return hero.x > thing.x - NEAR and hero.x < thing.x + thing.width + NEAR end

---The raft or slab that the hero's feet meet on their way down to `to`, and the height of its top.
local function floor_thing(world, to)
  local hero = world.hero
  for _, thing in ipairs(world.level.things) do
    local kind = things.KINDS[thing.kind]
    if kind.is_floor and is_near(hero, thing) and things.is_there(world, thing) then
      local x, y = things.place(world, thing)
      local top = y - kind.height
      local is_over = math.abs(hero.x - x) < Hero.HALF_WIDTH + kind.width / 2
      if is_over and hero.y <= top + 2 and to >= top then return top, thing end
    end
  end
end

local function fall(world, tell)
  local hero = world.hero
  local to = hero.y + hero.dy
  local top, thing = terrain.floor_between(world.level, hero.x - Hero.HALF_WIDTH, hero.x + Hero.HALF_WIDTH, hero.y, to)
  if not top then top, thing = floor_thing(world, to) end
  if top and hero.dy > 2 then tell("land", hero.x, top) end
  if thing and not things.since_touch(world, thing) then
    world.touched[thing.id] = world.tick
    if things.KINDS[thing.kind].lasts then tell("crack", hero.x, top) end
  end
  hero.y, hero.dy, hero.standing, hero.riding = top or to, top and 0 or hero.dy, top ~= nil, thing
end

local function move(world, keys, tell)
  local hero, level = world.hero, world.level
  if hero.riding then
    local from_x = things.place(world, hero.riding, world.tick - 1)
    local x, y = things.place(world, hero.riding)
    Hero.shift(hero, level, x - from_x)
    hero.y = y - things.KINDS[hero.riding.kind].height
  end
  Hero.steer(hero, level, keys, tell)
  if Hero.shift(hero, level, hero.dx) then hero.dx = 0 end
  if hero.dy < 0 then Hero.rise(hero, level) else fall(world, tell) end
end

local function raise_tide(world)
  local level, hero = world.level, world.hero
  local sea = math.min(world.sea - level.tide, hero.standing and hero.y + TIDE_LAG or math.huge)
  world.sea = math.max(sea, level.sea)
end

---@param world World
---@param keys Keys
---@param tell Tell
function World.step(world, keys, tell)
  local hero, level = world.hero, world.level
  world.time, world.tick = world.time + 1, world.tick + 1
  if world.out then
    world.out = world.out + 1
    if world.out < World.OUT_TICKS then return end
    appear(world)
    return tell("appear", world.hero.x, world.hero.y - 6)
  end

  move(world, keys, tell)
  if level.tide > 0 then raise_tide(world) end
  for _, thing in ipairs(level.things) do
    local touch = is_near(hero, thing) and things.KINDS[thing.kind].touch
    if touch then
      local x, y = things.meet(world, thing)
      if x then touch(world, thing, x, y, tell) end
    end
  end

  -- Thorns are judged by a box smaller than he looks, so that a near miss is a miss.
  local is_pricked = terrain.overlaps(level, "thorns", hero.x - 1, hero.y - 7, hero.x + 1, hero.y - 3)
  local is_wet = hero.y > world.sea + 6
  if (world.is_hurt or is_pricked or is_wet) and not world.is_done then
    world.out = 0
    tell(is_wet and "splash" or "out", hero.x, hero.y - 6)
  end
end

---Plays a tick after the lamp is lit: the hero comes to rest, and nothing can touch him.
---@param world World
function World.settle(world)
  world.tick, world.hero.dx = world.tick + 1, world.hero.dx * 0.8
  move(world, {}, function() end)
end

---Which of the level's fireflies have been caught in this go.
---@param world World
---@return boolean[]
function World.fireflies(world)
  local caught = {}
  for number, firefly in ipairs(world.level.fireflies) do
    caught[number] = world.touched[firefly.id] ~= nil
  end
  return caught
end

return World
