-- Everything in a level but its tiles: the objects of the Tiled map, by their type.
--
-- A thing has no state of its own. Where it is follows from the tick, and the world notes only when it was last
-- touched. So a level is never written to, and a saved game is a handful of numbers.
local Hero = require("rules.hero")

---@class Thing An object of the map. Its rectangle is all the room that it moves in.
---@field id integer
---@field kind string
---@field x number
---@field y number
---@field width number
---@field height number
---@field phase number How far through its round it starts, from 0 to 1.
---@field waits? boolean It sets off only once the hero has stood on it.
---@field text? string What a sign says.

---@class Kind
---@field width number Of the box that touches the hero.
---@field height number
---@field speed? number It goes to and fro along its rectangle.
---@field eases? boolean It slows down to turn.
---@field is_floor? boolean
---@field lasts? integer The ticks for which it is still there after a touch.
---@field returns? number The ticks after a touch at which it is back. Without it, a touch changes nothing.
---@field is_kept? boolean Its touch still counts after the hero has gone out.
---@field touch? fun(world: World, thing: Thing, x: number, y: number, tell: Tell)

local things = {}

local STOMP, MUSHROOM, EMBER = 4.5, 6.1, 3.6
local DRIP_TICKS, SWELL_TICKS, DRIP_GRAVITY = 100, 36, 0.13

local function hurt(world) world.is_hurt = true end

local function take(news)
  return function(world, thing, x, y, tell)
    if world.touched[thing.id] then return end
    world.touched[thing.id] = world.tick
    tell(news, x, y - 6)
    return true
  end
end

local function stomp_or_hurt(world, thing, x, y, tell)
  local hero = world.hero
  local was_above = hero.y - hero.dy <= y - 3
  if not was_above then return hurt(world) end
  world.touched[thing.id], hero.charged = world.tick, true
  Hero.launch(hero, STOMP, true)
  tell("stomp", x, y - 4)
end

local function bounce(world, thing, x, y, tell)
  local hero = world.hero
  if hero.dy < 0 then return end
  world.touched[thing.id], hero.y, hero.charged = world.tick, y - 6, true
  Hero.launch(hero, MUSHROOM, false)
  tell("bounce", x, y - 6)
end

local function recharge(world, thing, x, y, tell)
  local hero = world.hero
  world.touched[thing.id], hero.charged = world.tick, true
  hero.dx = math.max(-Hero.RUN, math.min(hero.dx, Hero.RUN))
  Hero.launch(hero, EMBER, false)
  tell("ember", x, y - 6)
end

local function light_lantern(world, thing, x, y, tell)
  if take("lantern")(world, thing, x, y, tell) then world.checkpoint = thing end
end

local function light_lamp(world, thing, x, y, tell)
  world.is_done = take("lamp")(world, thing, x, y - 14, tell)
end

---@type table<string, Kind>
things.KINDS = {
  start = { width = 0, height = 0 },
  sign = { width = 36, height = 24 },
  lantern = { width = 14, height = 48, is_kept = true, touch = light_lantern },
  lamp = { width = 10, height = 84, touch = light_lamp },
  lens = { width = 24, height = 36, touch = light_lamp },
  firefly = { width = 12, height = 12, is_kept = true, returns = math.huge, touch = take("firefly") },
  ember = { width = 16, height = 14, returns = 120, touch = recharge },
  mushroom = { width = 12, height = 8, touch = bounce },
  crab = { width = 10, height = 7, speed = 0.5, returns = math.huge, touch = stomp_or_hurt },
  snail = { width = 10, height = 7, speed = 0.25, returns = math.huge, touch = stomp_or_hurt },
  moth = { width = 12, height = 8, speed = 0.45, eases = true, returns = 100, touch = stomp_or_hurt },
  burr = { width = 6, height = 8, speed = 0.7, eases = true, touch = hurt },
  spout = { width = 2, height = 4, touch = hurt },
  raft = { width = 36, height = 12, speed = 0.75, eases = true, is_floor = true },
  slab = { width = 12, height = 12, is_floor = true, lasts = 32, returns = 150 },
}

---How many ticks ago a spout's drop let go. It is negative while the drop swells.
---@param thing Thing
---@param tick integer
function things.drop_age(thing, tick) return (tick + thing.phase * DRIP_TICKS) % DRIP_TICKS - SWELL_TICKS end

---Where a thing is at a tick: the middle of its underside, and the way that it faces. A spout gives its drop.
---@param world World
---@param thing Thing
---@param tick? integer The present one, by default.
---@return number x, number y, -1|1 facing
function things.place(world, thing, tick)
  tick = tick or world.tick
  if thing.waits then tick = math.max(tick - (world.touched[thing.id] or tick), 0) end
  local kind, middle = things.KINDS[thing.kind], thing.x + thing.width / 2
  if thing.kind == "spout" then
    local age = math.max(things.drop_age(thing, tick), 0)
    return middle, thing.y + 9 + DRIP_GRAVITY * age * age / 2, 1
  end
  local across, down = thing.width - math.max(kind.width, 12), thing.height - 12
  if not kind.speed or across + down <= 0 then return middle, thing.y + thing.height, -1 end
  local round = (tick * kind.speed / (across + down) + thing.phase * 2) % 2
  local part = round < 1 and round or 2 - round
  if kind.eases then part = part * part * (3 - 2 * part) end
  return middle + across * (part - 0.5), thing.y + 12 + down * part, round < 1 and 1 or -1
end

---How many ticks ago a thing was touched, unless it never was or has come back since.
---@param world World
---@param thing Thing
---@return integer?
function things.since_touch(world, thing)
  local touched, returns = world.touched[thing.id], things.KINDS[thing.kind].returns
  if touched and world.tick - touched < (returns or math.huge) then return world.tick - touched end
end

---@param world World
---@param thing Thing
function things.is_there(world, thing)
  local kind, since = things.KINDS[thing.kind], things.since_touch(world, thing)
  if thing.kind == "spout" then return select(2, things.place(world, thing)) <= thing.y + thing.height end
  return not (since and kind.returns) or since < (kind.lasts or 0)
end

---Whether the hero overlaps a thing, and if so where it is.
---@param world World
---@param thing Thing
---@return number? x, number? y
function things.meet(world, thing)
  local hero, kind = world.hero, things.KINDS[thing.kind]
  local x, y = things.place(world, thing)
  local is_beside = math.abs(hero.x - x) >= Hero.HALF_WIDTH + kind.width / 2
  if is_beside or hero.y <= y - kind.height or hero.y - Hero.HEIGHT >= y then return end
  if things.is_there(world, thing) then return x, y end
end

return things
