-- Wick, the owl and the things of a level, each drawn at its place in the level.
local paint = require("view.paint")
local things = require("rules.things")

local cast = {}

---@param hero Hero
---@return string sprite, integer frame
local function pose(hero, tick)
  if hero.flaring > 0 then return "flare", 0 end
  if hero.clinging then return "cling", 0 end
  if not hero.standing then return hero.dy < 0 and "jump" or "fall", 0 end
  if math.abs(hero.dx) > 0.3 then return "run", tick // 5 end
  return "idle", tick % 200 < 8 and 2 or tick // 30 % 2
end

---@param canvas Canvas
---@param hero Hero
---@param tick integer
---@param squash integer How many pixels wider and lower he is.
function cast.wick(canvas, hero, tick, squash)
  local sprite, frame = pose(hero, tick)
  for trail = math.min(3, 10 - hero.flaring), 1, -1 do
    if hero.flaring <= 0 then break end
    local tint = console.alpha(paint.FLAME, 0.7 - trail * 0.18)
    paint.sprite(canvas, sprite, 0, hero.x - hero.dx * trail * 2, hero.y, { flip_x = hero.facing < 0, tint = tint })
  end
  paint.sprite(canvas, sprite, frame, hero.x, hero.y, { flip_x = hero.facing < 0, squash = squash })
  local lean = math.abs(hero.dx) > 1 and hero.facing or 0
  paint.sprite(canvas, hero.charged and "flame" or "spent_flame", tick // 5, hero.x - lean, hero.y - 10 + squash)
end

---@param canvas Canvas
---@param owl Actor
---@param tick integer
function cast.owl(canvas, owl, tick)
  local frame = owl.is_moving and tick // 6 or tick % 150 < 8 and 1 or 0
  paint.sprite(canvas, owl.is_moving and "owl_flying" or "owl", frame, owl.x, owl.y)
end

local function bob(thing, tick) return math.sin(tick / 14 + thing.id) * 1.6 end

---How each kind is drawn, if not as a sprite of its name that walks along. `since` is the ticks since its touch.
---@type table<string, fun(canvas: Canvas, thing: Thing, x: number, y: number, tick: integer, since?: integer)>
local LOOKS = { start = function() end }

for _, kind in ipairs({ "lantern", "lamp", "lens" }) do
  LOOKS[kind] = function(canvas, _, x, y, _, since) paint.sprite(canvas, kind, since and 1 or 0, x, y) end
end

function LOOKS.firefly(canvas, thing, x, y, tick, since)
  if not since then paint.sprite(canvas, "firefly", tick // 5, x, y - 1 + bob(thing, tick)) end
end

function LOOKS.ember(canvas, thing, x, y, tick, since)
  local tint = since and console.alpha(paint.DIM, 0.35) or nil
  paint.sprite(canvas, "ember", tick // 8, x, y - 2 + bob(thing, tick), { tint = tint })
end

function LOOKS.mushroom(canvas, _, x, y, _, since)
  paint.sprite(canvas, "mushroom", since and since < 8 and 1 or 0, x, y)
end

function LOOKS.raft(canvas, _, x, y) paint.sprite(canvas, "raft", 0, x, y - 7) end

function LOOKS.burr(canvas, _, x, y, tick) paint.sprite(canvas, "burr", tick // 8, x, y + 2) end

function LOOKS.moth(canvas, _, x, y, tick, since)
  paint.sprite(canvas, "moth", since and 0 or tick // 7, x, y, { tint = since and console.alpha(paint.DIM, 0.3) })
end

function LOOKS.slab(canvas, thing, x, y, _, since)
  local fallen = since and since - things.KINDS.slab.lasts
  if not fallen or fallen < 0 then
    return paint.sprite(canvas, "slab", 0, x + (since and (since // 2 + thing.id) % 2 or 0), y - 4)
  end
  paint.sprite(canvas, "slab", 0, x, y - 4, { tint = console.alpha(paint.DIM, 0.2) })
  paint.sprite(canvas, "slab", 0, x, y - 4 + fallen * fallen * 0.1, { tint = console.alpha(0xffffff, 1 - fallen / 24) })
end

function LOOKS.spout(canvas, thing, x, y, tick)
  local age = things.drop_age(thing, tick)
  paint.sprite(canvas, "spout", 0, x, thing.y + 6)
  if age < 0 then
    paint.sprite(canvas, "drip", age < -18 and 0 or 1, x, thing.y + (age < -18 and 7 or 9))
  elseif y <= thing.y + thing.height then
    paint.sprite(canvas, "drip", 2, x, y)
  end
end

---@param canvas Canvas
---@param world World
---@param thing Thing
function cast.thing(canvas, world, thing)
  local x, y, facing = things.place(world, thing)
  local since = things.since_touch(world, thing)
  if LOOKS[thing.kind] then
    LOOKS[thing.kind](canvas, thing, x, y, world.tick, since)
  elseif not since then
    paint.sprite(canvas, thing.kind, world.tick // 10, x, y, { flip_x = thing.kind == "snail" and facing < 0 })
  end
end

---Each light's offset from its thing, its radius and its colour, and whether it shines once touched or until then.
local LIGHTS = {
  lantern = { -3, -9, 18, paint.FLAME, true },
  lamp = { 0, -21, 36, paint.FLAME, true },
  lens = { 0, -21, 72, paint.GOLD, true },
  firefly = { 0, -5, 12, paint.LIME, false },
  burr = { 0, -4, 12, 0xe8563f, false },
  ember = { 0, -6, 12, paint.FLAME, false },
}

---The light that a thing gives. A firefly's shows through a false wall, and so gives it away.
---@param canvas Canvas
---@param world World
---@param thing Thing
function cast.light(canvas, world, thing)
  if not LIGHTS[thing.kind] then return end
  local right, down, radius, color, once_touched = table.unpack(LIGHTS[thing.kind])
  if once_touched ~= (things.since_touch(world, thing) ~= nil) then return end
  local x, y = things.place(world, thing)
  paint.glow(canvas, x + right, y + down, radius, color, 0.32 + 0.1 * math.sin(world.tick / 16 + thing.id))
end

return cast
