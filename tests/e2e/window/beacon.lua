--[=[cartridge
description = "Shows its score as the colour of the whole screen."
accent = "#12fe9a"
pace = "turns"
]=]

-- A scores a point and B ends the game.
function update(input)
  if input.pressed("a") then console.set_score(console.score() + 1) end
  if input.pressed("b") then console.finish() end
end

function draw(canvas)
  canvas.clear(string.format("#c8%04x", console.score()))
end
