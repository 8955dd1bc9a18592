-- The same pond, with its water drawn by one call.
local pond, water = require("pond"), console.TileMap.load("pond.tmx")
local rightwards, leftwards = { part = { 80, 0, 20, 20 } }, { part = { 80, 0, 20, 20 }, flip_x = true }

update = pond.update

function draw(canvas)
  -- The pattern repeats every four tiles.
  local drift = pond.tick() % 160 / 2
  canvas.map(water, -drift, -drift, { scale = { 2, 0, 0 } })
  pond.draw_over_water(
    function(x, y, left) canvas.sprite("pond.png", x, y, 20, 20, left and leftwards or rightwards) end,
    function(red) canvas.rect(0, 30, 20, 20, red << 16) end)
end
