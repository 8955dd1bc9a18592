-- The pond in Multicart.
local pond, tiles = require("pond"), {}
for kind = 0, 3 do tiles[kind] = { part = { kind * 20, 0, 20, 20 }, crisp = true } end
local rightwards, leftwards = { part = { 80, 0, 20, 20 } }, { part = { 80, 0, 20, 20 }, flip_x = true }

update = pond.update

function draw(canvas)
  pond.draw(
    function(kind, x, y) canvas.sprite("pond.png", x, y, 40, 40, tiles[kind]) end,
    function(x, y, left) canvas.sprite("pond.png", x, y, 20, 20, left and leftwards or rightwards) end,
    function(red) canvas.rect(0, 30, 20, 20, ("#%02x0000"):format(red)) end)
end
