-- A level: its scenery, its map and all that is in it.
local Show = require("view.show")
local World = require("rules.world")
local cast = require("view.cast")
local paint = require("view.paint")
local sparks = require("view.sparks")
local stage = require("stage")

local level_view = {}

local WIDTH, HEIGHT = console.WIDTH, console.HEIGHT
local IS_INDOORS = { cave = true, tower = true }
local NIGHT, DARKNESS = console.rgb(8, 6, 18, 228 / 255), 192 -- as in the corners of darkness.png, and its size

---Indoors, the scenery repeats downward too.
local function scenery(canvas, place, left, top)
  canvas.sprite("scenery/" .. place .. "-sky.png", 0, 0, WIDTH, HEIGHT)
  for layer, share in ipairs({ 0.2, 0.45 }) do
    local file = "scenery/" .. place .. (layer == 1 and "-far.png" or "-near.png")
    for x = -(left * share // 1 % WIDTH), WIDTH - 1, WIDTH do
      for y = IS_INDOORS[place] and -(top * share // 1 % HEIGHT) or 0, HEIGHT - 1, HEIGHT do
        canvas.sprite(file, x, y, WIDTH, HEIGHT)
      end
    end
  end
end

---@param world World
local function water(canvas, world, left, top)
  local y = world.sea // 1 - top - 2
  if y > HEIGHT then return end
  canvas.group(function()
    for x = -(left % 32), WIDTH - 1, 32 do paint.sprite(canvas, "wave", stage.tick // 9, x + 16, y + 8) end
    canvas.rect(0, y + 8, WIDTH, math.max(HEIGHT - y - 8, 0), paint.SEA)
  end, { alpha = 0.85 })
end

local function darkness(canvas, x, y)
  x, y = x // 1 - DARKNESS // 2, y // 1 - DARKNESS // 2
  canvas.sprite("scenery/darkness.png", x, y, DARKNESS, DARKNESS)
  canvas.rect(x - WIDTH, y - HEIGHT, WIDTH, DARKNESS + 2 * HEIGHT, NIGHT)
  canvas.rect(x + DARKNESS, y - HEIGHT, WIDTH, DARKNESS + 2 * HEIGHT, NIGHT)
  canvas.rect(x, y - HEIGHT, DARKNESS, HEIGHT, NIGHT)
  canvas.rect(x, y + DARKNESS, DARKNESS, HEIGHT, NIGHT)
end

---How many pixels the hero is squashed by a landing, or stretched by a jump.
---@param show Show
local function squash(show)
  local last = show.moments[#show.moments]
  if not last or stage.tick - last.tick > 4 then return 0 end
  return ({ land = 2, jump = -2, bounce = -2 })[last.news] or 0
end

---The hero's own light, and the fireflies that he has caught here, circling it.
---@param world World
local function halo(canvas, world)
  local hero = world.hero
  paint.glow(canvas, hero.x, hero.y - 12, 24, hero.charged and paint.FLAME or 0x3f8fd0, 0.26)
  for number, is_caught in ipairs(World.fireflies(world)) do
    if is_caught then
      local angle = stage.tick / 22 + number * 2.1
      local x, y = hero.x + math.cos(angle) * 12, hero.y - 15 + math.sin(angle * 1.7) * 5
      paint.glow(canvas, x, y, 4, paint.LIME, 0.6)
      canvas.rect(x // 1, y // 1, 1, 1, paint.GOLD)
    end
  end
end

---@param canvas Canvas
---@param world World
---@param show Show
function level_view.draw(canvas, world, show)
  local level, hero, is_calm = world.level, world.hero, canvas.view().reduced_motion
  local left, top = Show.camera(show, level)
  local shake = world.out and world.out < 8 and not is_calm and world.out % 4 // 2 * 2 - 1 or 0
  local in_level, seen = { offset = { shake - left, -top } }, {}
  for _, thing in ipairs(level.things) do
    if thing.x + thing.width > left - 72 and thing.x < left + WIDTH + 72 then table.insert(seen, thing) end
  end

  scenery(canvas, level.place, left, top)
  sparks.air(canvas, level.place, left, top, stage.tick)
  canvas.group(function()
    canvas.map_layer(level.map, "behind", 0, 0)
    for _, thing in ipairs(seen) do cast.thing(canvas, world, thing) end
  end, in_level)
  if level.tide == 0 then water(canvas, world, left, top) end -- a tide covers the ground, and the sea lies behind it
  canvas.group(function()
    canvas.map_layer(level.map, "ground", 0, 0)
    if not world.out then cast.wick(canvas, hero, stage.tick, squash(show)) end
    canvas.map_layer(level.map, "veil", 0, 0, { alpha = show.veil })
    if stage.owl then cast.owl(canvas, stage.owl, stage.tick) end
  end, in_level)
  if level.tide > 0 then water(canvas, world, left, top) end
  if level.dark and not world.is_done then darkness(canvas, hero.x - left, hero.y - top - 8) end
  canvas.group(function()
    for _, thing in ipairs(seen) do cast.light(canvas, world, thing) end
    if not world.out then halo(canvas, world) end
    for _, moment in ipairs(is_calm and {} or show.moments) do sparks.burst(canvas, moment, stage.tick) end
  end, in_level)
end

return level_view
