-- What the capsules give, in the order of their pictures. `odds` is a share of the drops.
local ball = require("ball")

local MOST_BALLS, MOST_LIVES = 9, 5

local function split(game)
  for index = 1, #game.balls do
    for side = -1, 1, 2 do
      local from = game.balls[index]
      local new = { x = from.x, y = from.y, dx = from.dx, dy = from.dy }
      ball.turn(new, side * 0.4)
      if #game.balls < MOST_BALLS then table.insert(game.balls, new) end
    end
  end
end

local function add_life(game) game.lives = math.min(MOST_LIVES, game.lives + 1) end

return {
  { id = "wide", title = "Wide", odds = 5, ticks = 900 },
  { id = "split", title = "Split", odds = 5, give = split },
  { id = "fire", title = "Fireball", odds = 2, ticks = 360 },
  { id = "laser", title = "Laser", odds = 4, ticks = 420 },
  { id = "slow", title = "Slow", odds = 3, ticks = 600 },
  { id = "life", title = "Extra ball", odds = 1, give = add_life },
}
