-- How Wick runs, jumps, clings and flares. Speeds are in pixels a tick, and times in ticks.
local terrain = require("rules.terrain")

---@class Keys What is held down in one tick.
---@field left? boolean
---@field right? boolean
---@field jump? boolean
---@field flare? boolean

---@class Hero
---@field x number The middle of his feet.
---@field y number
---@field dx number
---@field dy number
---@field facing -1|1
---@field standing boolean
---@field riding? Thing The raft or slab that he stands on.
---@field clinging boolean
---@field coyote integer Ticks left in which he can still jump after leaving the ground.
---@field wish integer Ticks left in which an early press of jump still counts.
---@field flare_wish integer The same, of flare.
---@field can_cut boolean Letting go of jump cuts this rise short.
---@field pushed integer Ticks left in which a wall jump overrules the steering.
---@field flaring integer Ticks left of a flare. It goes on down, below 0, until he can flare again.
---@field charged boolean
---@field held_jump boolean
---@field held_flare boolean

local Hero = { HALF_WIDTH = 4, HEIGHT = 11, RUN = 1.5 }

local RUN, GRIP, AIR_GRIP = Hero.RUN, 0.25, 0.16
local GRAVITY, FASTEST_FALL, JUMP = 0.22, 3.8, 4.3
local COYOTE_TICKS, WISH_TICKS = 6, 7
local CORNER = 4 -- how far he slips sideways past a corner that his head would hit
local SLIDE, WALL_REACH, WALL_PUSH, WALL_JUMP, PUSH_TICKS = 0.9, 3, 1.8, 4.1, 8
local FLARE, FLARE_TICKS, FLARE_REST = 3.9, 10, 8

---@param x number
---@param y number
---@return Hero
function Hero.new(x, y)
  return {
    x = x, y = y, dx = 0, dy = 0, facing = 1, standing = true, clinging = false,
    coyote = 0, wish = 0, flare_wish = 0, can_cut = false, pushed = 0, flaring = -FLARE_REST, charged = true,
    held_jump = true, held_flare = true, -- so that the press which closed a dialogue does nothing more
  }
end

local function is_blocked(level, x, y)
  return terrain.overlaps(level, "ground", x - Hero.HALF_WIDTH, y - Hero.HEIGHT, x + Hero.HALF_WIDTH, y)
end

local function approach(value, goal, step)
  return value < goal and math.min(value + step, goal) or math.max(value - step, goal)
end

---Throws him upward, as a jump, a mushroom or an enemy's back does.
---@param hero Hero
---@param speed number
---@param can_cut boolean Whether letting go of jump makes it lower.
function Hero.launch(hero, speed, can_cut)
  hero.dy, hero.can_cut, hero.flaring = -speed, can_cut, math.min(hero.flaring, 0)
  hero.standing, hero.riding, hero.coyote, hero.wish = false, nil, 0, 0
end

---The side on which a wall is within reach, if there is one.
local function wall_side(hero, level)
  for side = hero.facing, -hero.facing, -2 * hero.facing do
    local x = hero.x + side * WALL_REACH
    local is_edge = x < Hero.HALF_WIDTH or x > level.width - Hero.HALF_WIDTH
    if not is_edge and is_blocked(level, x, hero.y) then return side end
  end
end

local function jump(hero, level, tell)
  if hero.coyote > 0 then
    Hero.launch(hero, JUMP, true)
    return tell("jump", hero.x, hero.y)
  end
  local side = level.cling and wall_side(hero, level)
  if side then
    Hero.launch(hero, WALL_JUMP, true)
    hero.dx, hero.facing, hero.pushed = -side * WALL_PUSH, -side, PUSH_TICKS
    tell("wall-jump", hero.x + side * Hero.HALF_WIDTH, hero.y - 4)
  end
end

local function run_and_fall(hero, level, way, holds_jump)
  if hero.pushed == 0 then
    local keeps_speed = hero.dx * way > RUN and not hero.standing
    hero.dx = approach(hero.dx, way * RUN, keeps_speed and AIR_GRIP / 2 or hero.standing and GRIP or AIR_GRIP)
  end
  local gravity = GRAVITY
  if hero.dy < 0 and hero.can_cut and not holds_jump then
    gravity = GRAVITY * 2.4
  elseif holds_jump and math.abs(hero.dy) < 0.6 then
    gravity = GRAVITY / 2 -- a moment at the top, to aim in
  end
  hero.clinging = level.cling and hero.dy > 0 and way ~= 0 and wall_side(hero, level) == way
  hero.dy = math.min(hero.dy + gravity, hero.clinging and SLIDE or FASTEST_FALL)
end

---Turns the keys into speed.
---@param hero Hero
---@param level Level
---@param keys Keys
---@param tell Tell
function Hero.steer(hero, level, keys, tell)
  local way = (keys.right and 1 or 0) - (keys.left and 1 or 0)
  hero.flare_wish = keys.flare and not hero.held_flare and WISH_TICKS or math.max(hero.flare_wish - 1, 0)
  hero.wish = keys.jump and not hero.held_jump and WISH_TICKS or math.max(hero.wish - 1, 0)
  hero.coyote = hero.standing and COYOTE_TICKS + 1 or math.max(hero.coyote - 1, 0)
  hero.pushed, hero.flaring = math.max(hero.pushed - 1, 0), math.max(hero.flaring - 1, -FLARE_REST)
  hero.held_jump, hero.held_flare = keys.jump or false, keys.flare or false
  if hero.flaring <= 0 then
    if way ~= 0 and hero.pushed == 0 then hero.facing = way end
    if hero.flaring == 0 then hero.dx = hero.facing * RUN end
    hero.charged = hero.charged or hero.standing
  end

  if level.flare and hero.flare_wish > 0 and hero.charged and hero.flaring == -FLARE_REST then
    hero.facing = way ~= 0 and way or hero.facing
    hero.dx, hero.dy, hero.flaring, hero.pushed = hero.facing * FLARE, 0, FLARE_TICKS, 0
    hero.charged, hero.clinging, hero.flare_wish = false, false, 0
    tell("flare", hero.x, hero.y - 5)
  end
  if hero.wish > 0 then jump(hero, level, tell) end
  if hero.flaring <= 0 then run_and_fall(hero, level, way, keys.jump) end
end

---Moves him sideways until a wall stops him. A flare slips over a ledge that it only just misses.
---@param hero Hero
---@param level Level
---@param distance number
---@return boolean stopped
function Hero.shift(hero, level, distance)
  local x = hero.x + distance
  for lift = 0, hero.flaring > 0 and CORNER or 0 do
    if not is_blocked(level, x, hero.y - lift) then
      hero.x, hero.y = x, hero.y - lift
      return false
    end
  end
  local side = distance > 0 and 1 or -1
  local wall = (x + side * Hero.HALF_WIDTH) // terrain.TILE + (side > 0 and 0 or 1)
  hero.x = wall * terrain.TILE - side * Hero.HALF_WIDTH
  return true
end

---Moves him up until a ceiling stops him.
---@param hero Hero
---@param level Level
function Hero.rise(hero, level)
  local y = hero.y + hero.dy
  for slip = 0, CORNER do
    for side = -1, 1, 2 do
      local x = hero.x + slip * side
      if (slip == 0 or side * hero.dx >= 0) and not is_blocked(level, x, y) then
        hero.x, hero.y = x, y
        return
      end
    end
  end
  hero.y, hero.dy = ((y - Hero.HEIGHT) // terrain.TILE + 1) * terrain.TILE + Hero.HEIGHT, 0
end

return Hero
