-- What the picture of a level needs to remember, and the rules do not: the camera, the veil and what just happened.
local terrain = require("rules.terrain")

---@class Moment
---@field news string
---@field x number
---@field y number
---@field tick integer

---@class Show
---@field focus number The point that the hero pushes along. He can turn about beside it and not move the camera.
---@field lead number How far the camera looks ahead of that.
---@field level_with number The height that the camera settles on.
---@field y number
---@field veil number How solid false walls look, from 0 to 1.
---@field has_found_secret? boolean
---@field moments Moment[] The latest, oldest first.

local Show = {}

local SLACK, AHEAD, BEHIND = 12, 44, -20
local FEET, HIGHEST, LOWEST = 118, 52, 128 -- where on the screen the hero stands, and how far he may stray
local MOMENTS = 10

local function clamp(value, low, high) return math.max(low, math.min(value, high)) end

---@param show Show
---@param hero Hero
local function look_at(show, hero)
  show.focus, show.lead, show.level_with, show.y = hero.x, AHEAD, hero.y, hero.y - FEET
end

---@param world World
---@return Show
function Show.new(world)
  local show = { veil = 1, moments = {} }
  look_at(show, world.hero)
  return show
end

---@param show Show
---@param news string
---@param x number
---@param y number
---@param tick integer
function Show.note(show, news, x, y, tick)
  table.insert(show.moments, { news = news, x = x, y = y, tick = tick })
  if #show.moments > MOMENTS then table.remove(show.moments, 1) end
end

---@param show Show
---@param world World
---@param tell Tell
function Show.follow(show, world, tell)
  local hero, level = world.hero, world.level
  if world.tick == 0 then look_at(show, hero) end
  local focus = clamp(show.focus, hero.x - SLACK, hero.x + SLACK)
  show.focus, show.lead = focus, clamp(show.lead + (focus - show.focus) / 3, BEHIND, AHEAD)
  if hero.standing or hero.clinging then show.level_with = hero.y end
  show.level_with = clamp(show.level_with, hero.y + FEET - LOWEST, hero.y + FEET - HIGHEST)
  local goal = clamp(show.level_with - FEET, 0, level.height - console.HEIGHT)
  show.y = show.y + (goal - show.y) * 0.12

  local is_veiled = level.map:tile("veil", hero.x // terrain.TILE, (hero.y - 5) // terrain.TILE) ~= nil
  show.veil = clamp(show.veil + (is_veiled and -0.1 or 0.04), 0.15, 1)
  if is_veiled and not show.has_found_secret then
    show.has_found_secret = true
    tell("secret", hero.x, hero.y - 6)
  end
end

---The top left corner of the screen in the level, in whole pixels.
---@param show Show
---@param level Level
---@return number x, number y
function Show.camera(show, level)
  local x = clamp(show.focus // 1 + show.lead // 1 - console.WIDTH // 2, 0, level.width - console.WIDTH)
  return x, clamp(show.y + 0.5, 0, level.height - console.HEIGHT) // 1
end

return Show
