--[=[cartridge
description = "Shows what it is told."
bots = ["only"]
]=]

-- A scores a point, B ends the game, Down is an error and Up never returns.
local ticks, lefts, held = 0, 0, false

function update(input)
  ticks, held = ticks + 1, input.held("left")
  if input.pressed("left") then lefts = lefts + 1 end
  if input.pressed("a") then console.set_score(console.score() + 1) end
  if input.pressed("b") then console.finish() end
  if input.pressed("down") then error("the probe was told to fail") end
  while input.pressed("up") do ticks = ticks + 1 end
end

function draw(canvas)
  canvas.text("lefts " .. lefts .. (held and " held" or " free"), 64, 64, 32, "#ffffff")
  canvas.text("ticks " .. ticks, 64, 128, 32, "#ffffff")
end

function bot()
  return function(controls) controls.tap("a") end
end
