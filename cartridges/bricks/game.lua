-- The rules. They know nothing of drawing: what is worth showing goes into `events`.
local ball = require("ball")
local field = require("field")
local levels = require("levels")
local POWERS = require("powers")
local Wall = require("wall")

local Game = {}
Game.__index = Game

local PADDLE_WIDTH, WIDE_PADDLE, KEY_SPEED, POINTER_SPEED = 112, 176, 13, 64
local CAPSULE_SPEED, SHOT_SPEED, FUSE_TICKS, EVENT_TICKS, MOST_CHAIN = 3, 14, 5, 60, 8
-- Semitones up a pentatonic scale, one for each brick of a chain.
local CHAIN_NOTES = { 0, 2, 4, 7, 9, 12, 14, 16 }

local function clamp(value, low, high) return math.max(low, math.min(high, value)) end

-- Calls `keep` on each item, from the last, and drops those for which it gives false.
local function sift(items, keep)
  for index = #items, 1, -1 do
    if not keep(items[index]) then table.remove(items, index) end
  end
end

function Game.new(level, lives, rows)
  local self = setmetatable({ lives = lives or 3, tick = 0, broken = 0, best_chain = 0, events = {} }, Game)
  self.paddle = { x = (field.LEFT + field.RIGHT) / 2, speed = 0, width = PADDLE_WIDTH }
  self:enter(level, rows)
  return self
end

function Game:enter(level, rows)
  assert(levels[level], "the level must be from 1 to " .. #levels)
  self.level, self.wall, self.entered, self.blasts = level, Wall.new(rows or levels[level]), self.tick, {}
  self:serve()
end

function Game:serve()
  self.balls = { { x = self.paddle.x, y = field.PADDLE_Y - field.BALL_RADIUS, dx = 0, dy = -1 } }
  self.serving, self.capsules, self.shots, self.powers = true, {}, {}, {}
  self.chain, self.returns, self.idle = 0, 0, 0
end

function Game:note(kind, x, y, detail)
  table.insert(self.events, { kind = kind, x = x, y = y, detail = detail, tick = self.tick })
end

function Game:sound(name, x, semitones)
  local pan = (x - console.WIDTH / 2) / console.WIDTH
  self.effects.sound(name, { pan = pan, pitch = 2 ^ ((semitones or 0) / 12) })
end

function Game:award(points, x, y)
  console.set_score(console.score() + points)
  self:note("points", x, y, points)
end

function Game:multiplier() return clamp(self.chain, 1, MOST_CHAIN) end

function Game:hit(row, column, hard)
  local brick, x, y = self.wall:brick(row, column), Wall.middle_of(row, column)
  if not self.wall:hit(row, column, hard) then
    self:note("dent", x, y)
    return self:sound("clank.tune", x, brick == "#" and 5 or 0)
  end
  self.chain, self.broken, self.idle = self.chain + 1, self.broken + 1, 0
  self.best_chain = math.max(self.best_chain, self.chain)
  self:note("break", x, y, brick)
  self:award(10 * self:multiplier(), x, y)
  self:sound("break.tune", x, CHAIN_NOTES[self:multiplier()])
  if brick == "*" then table.insert(self.blasts, { row = row, column = column, due = self.tick + FUSE_TICKS }) end
  if #self.capsules < 3 and math.random(6) == 1 then self:drop(x, y) end
end

function Game:drop(x, y)
  local bag = {}
  for index, power in ipairs(POWERS) do
    for _ = 1, power.odds do table.insert(bag, index) end
  end
  table.insert(self.capsules, { x = x, y = y, power = bag[math.random(#bag)] })
end

-- The paddle has sent a ball back up.
function Game:returned()
  self.chain, self.returns = 0, self.returns + 1
  self:note("return", self.paddle.x, field.PADDLE_Y)
  self:sound("paddle.tune", self.paddle.x)
  self.effects.rumble(1, 0.2, 40)
end

function Game:ball_speed()
  local speed = math.min(11, 6.8 + 0.25 * self.level + 0.1 * self.returns)
  return self.powers.slow and speed * 0.65 or speed
end

function Game:steer(input)
  local paddle = self.paddle
  for _, event in ipairs(input.events()) do
    if event.kind == "point" then paddle.target = event.x end
  end
  local way = (input.held("right") and 1 or 0) - (input.held("left") and 1 or 0)
  if way ~= 0 then
    -- A tap nudges it, and holding on reaches full speed.
    paddle.target, paddle.speed = nil, way * clamp(way * paddle.speed + 2, 4, KEY_SPEED)
  else
    paddle.speed = paddle.target and clamp(paddle.target - paddle.x, -POINTER_SPEED, POINTER_SPEED) or 0
  end
  paddle.width = clamp(paddle.width + (self.powers.wide and 8 or -8), PADDLE_WIDTH, WIDE_PADDLE)
  paddle.x = clamp(paddle.x + paddle.speed, field.LEFT + paddle.width / 2, field.RIGHT - paddle.width / 2)
end

function Game:move_capsules()
  sift(self.capsules, function(capsule)
    capsule.y = capsule.y + CAPSULE_SPEED
    local near = math.abs(capsule.x - self.paddle.x) < self.paddle.width / 2 + 24
    if not near or math.abs(capsule.y - field.PADDLE_Y - 8) > 20 then return capsule.y < field.BOTTOM + 16 end
    local power = POWERS[capsule.power]
    if power.give then power.give(self) else self.powers[power.id] = power.ticks end
    console.set_score(console.score() + 50)
    self:note("power", capsule.x, field.PADDLE_Y - 24, power.title)
    self:sound("power.tune", capsule.x)
    return false
  end)
end

function Game:move_shots()
  if self.powers.laser and self.powers.laser % 30 == 0 then
    for side = -1, 1, 2 do
      table.insert(self.shots, { x = self.paddle.x + side * (self.paddle.width / 2 - 10), y = field.PADDLE_Y })
    end
    self.effects.tone(1400, 90, { wave = "square", slide = 500, volume = 0.12 })
  end
  sift(self.shots, function(shot)
    shot.y = shot.y - SHOT_SPEED
    local row, column = Wall.cell_at(shot.x, shot.y)
    if not self.wall:brick(row, column) then return shot.y > field.TOP end
    self:hit(row, column)
    return false
  end)
end

function Game:explode()
  sift(self.blasts, function(blast)
    if self.tick < blast.due then return true end
    local x, y = Wall.middle_of(blast.row, blast.column)
    self:note("blast", x, y)
    self:sound("blast.tune", x)
    self.effects.rumble(1, 0.6, 120)
    for row = blast.row - 1, blast.row + 1 do
      for column = blast.column - 1, blast.column + 1 do
        if self.wall:brick(row, column) then self:hit(row, column, true) end
      end
    end
    return false
  end)
end

function Game:clear_wall()
  self:award(500 * self.lives, console.WIDTH / 2, 320)
  self.effects.sound("clear.tune")
  if self.level == #levels then return console.finish() end
  self:enter(self.level + 1)
end

function Game:lose_ball()
  self.lives = self.lives - 1
  self:note("lost", self.paddle.x, field.BOTTOM)
  self.effects.sound("lost.tune")
  self.effects.rumble(1, 0.9, 300)
  if self.lives <= 0 then return console.finish("failed") end
  self:serve()
end

function Game:play()
  local before = self.broken
  self.idle = self.idle + 1
  sift(self.balls, function(each)
    ball.fly(each, self, self:ball_speed())
    return each.y < field.BOTTOM + field.BALL_RADIUS
  end)
  self:move_shots()
  self:explode()
  for id, left in pairs(self.powers) do self.powers[id] = left > 1 and left - 1 or nil end
  self:move_capsules()
  if self.broken > before and #self.wall:targets() == 0 then
    self:clear_wall()
  elseif #self.balls == 0 then
    self:lose_ball()
  end
end

function Game:update(input, effects)
  self.tick, self.effects = input.tick(), effects
  sift(self.events, function(event) return self.tick - event.tick < EVENT_TICKS end)
  self:steer(input)
  if not self.serving then
    self:play()
  else
    self.balls[1].x = self.paddle.x
    if input.pressed("launch") or input.pressed("pointer") then
      self.serving = false
      ball.aim(self.balls[1], (self.paddle.speed < 0 and -1 or 1) * (0.2 + math.random() * 0.2))
      self:returned()
    end
  end
  console.set_stat("Wall", self.level)
  console.set_stat("Bricks", self.broken)
  console.set_stat("Longest chain", self.best_chain)
end

return Game
