-- luacheck: globals love
-- The pond in LÖVE, at up to 60 frames a second.
local pond, graphics, parts, due = require("pond"), love.graphics, {}, 0
local image

function love.load()
  image = graphics.newImage("pond.png")
  image:setFilter("nearest")
  for kind = 0, 4 do parts[kind] = graphics.newQuad(kind * 20, 0, 20, 20, image) end
end

function love.update()
  pond.update()
  due = math.max(due + 1 / 60, love.timer.getTime())
  love.timer.sleep(due - love.timer.getTime())
end

function love.draw()
  graphics.setColor(1, 1, 1)
  pond.draw(
    function(kind, x, y) graphics.draw(image, parts[kind], x, y, 0, 2) end,
    function(x, y, left) graphics.draw(image, parts[4], left and x + 20 or x, y, 0, left and -1 or 1, 1) end,
    function(red)
      graphics.setColor(red / 255, 0, 0)
      graphics.rectangle("fill", 0, 30, 20, 20)
    end)
end
