-- How a ball flies and bounces. Its dx and dy are a direction of length 1.
local field = require("field")
local Wall = require("wall")

local ball = {}

-- From straight up, off the very end of the paddle.
ball.WIDEST_ANGLE = 1.1

local RADIUS, LONGEST_STEP, FLATTEST = field.BALL_RADIUS, 4, 0.3

function ball.aim(self, angle) self.dx, self.dy = math.sin(angle), -math.cos(angle) end

-- Turns it, but never so flat that it would crawl from side to side.
function ball.turn(self, angle)
  local sin, cos = math.sin(angle), math.cos(angle)
  local dx, dy = self.dx * cos - self.dy * sin, self.dx * sin + self.dy * cos
  if math.abs(dy) >= FLATTEST then self.dx, self.dy = dx, dy end
end

-- Whether a brick under this point turns the ball back.
local function strikes(game, x, y)
  local row, column = Wall.cell_at(x, y)
  local brick = game.wall:brick(row, column)
  if not brick then return false end
  local fire = game.powers.fire ~= nil
  game:hit(row, column, fire)
  return brick == "#" or not fire
end

-- Moves along one axis, unless the frame or a brick is in the way. The leading edge is tried at both its ends.
local function advance(self, game, dx, dy)
  local x, y = self.x + dx, self.y + dy
  if x < field.LEFT + RADIUS or x > field.RIGHT - RADIUS or y < field.TOP + RADIUS then
    game:sound("knock.tune", x)
    return false
  end
  local ahead_x, ahead_y, half_x, half_y = x, y + (dy < 0 and -RADIUS or RADIUS), RADIUS - 2, 0
  if dx ~= 0 then ahead_x, ahead_y, half_x, half_y = x + (dx < 0 and -RADIUS or RADIUS), y, 0, RADIUS - 2 end
  if strikes(game, ahead_x - half_x, ahead_y - half_y) or strikes(game, ahead_x + half_x, ahead_y + half_y) then
    return false
  end
  self.x, self.y = x, y
  return true
end

function ball.fly(self, game, distance)
  local steps, paddle = math.ceil(distance / LONGEST_STEP), game.paddle
  local step = distance / steps
  for _ = 1, steps do
    if self.dx ~= 0 and not advance(self, game, self.dx * step, 0) then self.dx = -self.dx end
    if not advance(self, game, 0, self.dy * step) then
      self.dy = -self.dy
      -- A ball that has gone long without a result may be in a loop between steel bricks.
      if game.idle > 300 then ball.turn(self, math.random() * 0.6 - 0.3) end
    end
    local offset, depth = (self.x - paddle.x) / (paddle.width / 2 + RADIUS), self.y + RADIUS - field.PADDLE_Y
    if self.dy > 0 and depth >= 0 and depth < 20 and math.abs(offset) <= 1 then
      ball.aim(self, offset * ball.WIDEST_ANGLE)
      game:returned()
    end
  end
end

return ball
