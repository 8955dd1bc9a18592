-- luacheck: globals love
-- A stand-in for a block game, for LÖVE to draw: a well of 250 cells and 20 labels, at 60 frames a second.
local frame, due = 0, 0

function love.load()
  love.graphics.setNewFont(20)
  due = love.timer.getTime()
end

function love.update()
  frame = frame + 1
  due = math.max(due + 1 / 60, love.timer.getTime())
  love.timer.sleep(due - love.timer.getTime())
end

function love.draw()
  for cell = 0, 249 do
    local lit = cell >= 160 or cell == math.floor(frame / 8) % 16 * 10 + 4
    love.graphics.setColor(lit and cell % 7 / 7 or 0.1, lit and 0.7 or 0.1, 0.3)
    love.graphics.rectangle("fill", 500 + cell % 10 * 28, 10 + math.floor(cell / 10) * 28, 26, 26)
  end
  love.graphics.setColor(1, 1, 1)
  for label = 1, 20 do
    love.graphics.print("Figure " .. label * frame, 220 + label % 2 * 620, 60 + label * 28)
  end
end
