-- A player who meets the lowest falling ball, aims it at the lowest brick, and goes for capsules in between.
local ball = require("ball")
local field = require("field")
local Wall = require("wall")

local LEFT, RIGHT = field.LEFT + field.BALL_RADIUS, field.RIGHT - field.BALL_RADIUS

-- Where a falling ball will reach the paddle's height, after any bounces off the sides.
local function landing(falling)
  local width = RIGHT - LEFT
  local x = (falling.x - LEFT + falling.dx / falling.dy * (field.PADDLE_Y - falling.y)) % (2 * width)
  return LEFT + (x > width and 2 * width - x or x)
end

local function wanted_x(game, whim)
  local lowest
  for _, each in ipairs(game.balls) do
    if each.dy > 0 and each.y < field.PADDLE_Y and (not lowest or each.y > lowest.y) then lowest = each end
  end
  local capsule = game.capsules[1]
  if capsule and capsule.y > 480 and (not lowest or lowest.y < 320) then return capsule.x end
  if not lowest then return game.balls[1].x end
  local x, targets = landing(lowest), game.wall:targets()
  if #targets == 0 then return x end
  local brick_x, brick_y = Wall.middle_of(table.unpack(targets[#targets]))
  local offset = math.atan(brick_x - x, field.PADDLE_Y - brick_y) / ball.WIDEST_ANGLE + whim
  return x - math.max(-0.7, math.min(0.7, offset)) * game.paddle.width / 2
end

return function(game)
  local held, waited, whim, returns = nil, 0, 0, nil
  return function(controls)
    waited = game.serving and waited + 1 or 0
    if waited == 50 then controls.tap("launch") end
    -- When aiming straight gets nowhere, steel is in the way: try another angle.
    if returns ~= game.returns then
      returns, whim = game.returns, game.idle > 120 and math.random() * 1.4 - 0.7 or 0
    end
    local gap = wanted_x(game, whim) - game.paddle.x
    local way = gap > 8 and "right" or gap < -8 and "left" or nil
    if way ~= held then
      if held then controls.release(held) end
      if way then controls.press(way) end
      held = way
    end
  end
end
