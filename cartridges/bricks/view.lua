-- Draws a game.
local field = require("field")
local levels = require("levels")
local POWERS = require("powers")
local Wall = require("wall")

local view = {}

local TEXT, MUTED, ACCENT, PANEL = "#f2f4ff", "#a9afd0", "#ff8c42", "#171a2b"
local WIDTH, MIDDLE = field.RIGHT - field.LEFT, (field.LEFT + field.RIGHT) / 2
local COLORS = {
  ["1"] = "#ff5d73", ["2"] = "#ff8c42", ["3"] = "#ffd166", ["4"] = "#5ee6a8", ["5"] = "#4cc9f0", ["6"] = "#a78bfa",
  T = "#dfe4ff", t = "#dfe4ff",
}

-- sprites.png is a grid of 136x64 cells, each a 128x56 picture with a margin. Bricks are on top, capsules below.
local function part(column, row) return { column * 136 + 4, row * 64 + 4, 128, 56 } end

local PICTURES = { T = 1, t = 2, ["#"] = 3, ["*"] = 4 }
local BRICKS = {}
for letter in ("123456Tt#*"):gmatch(".") do
  BRICKS[letter] = { part = part(PICTURES[letter] or 0, 0), tint = COLORS[letter] }
end

local function sprite(canvas, x, y, style)
  canvas.sprite("sprites.png", x - 32, y - 14, field.BRICK_WIDTH, field.BRICK_HEIGHT, style)
end

local function draw_wall(canvas, game, calm)
  for row, letters in ipairs(game.wall.cells) do
    local arrived = (calm or game.entered == 0) and 1 or console.ease_out(canvas.animate(game.entered + row * 2, 300))
    for column, letter in ipairs(letters) do
      local x, y = Wall.middle_of(row, column)
      if BRICKS[letter] then sprite(canvas, x, y - (1 - arrived) * 360, BRICKS[letter]) end
    end
  end
end

local function draw_paddle(canvas, game)
  local paddle, y = game.paddle, field.PADDLE_Y
  for _, event in ipairs(game.events) do
    if event.kind == "return" then y = field.PADDLE_Y + 5 * (1 - canvas.animate(event.tick, 140)) end
  end
  local left = paddle.x - paddle.width / 2
  if game.powers.laser then
    canvas.rect(left + 7, y - 8, 6, 12, "#ff5d73", { radius = 2 })
    canvas.rect(left + paddle.width - 13, y - 8, 6, 12, "#ff5d73", { radius = 2 })
  end
  canvas.rect(left, y, paddle.width, 16, "#ffab70", { radius = 8, gradient = "#e8642a" })
  canvas.rect(left + 18, y, paddle.width - 36, 16, TEXT, { radius = 3, gradient = "#9aa3cf" })
end

local function draw_balls(canvas, game, calm)
  local color = game.powers.fire and ACCENT or TEXT
  for _, ball in ipairs(game.balls) do
    for step = 1, (calm or game.serving) and 0 or 4 do
      local x, y = ball.x - ball.dx * step * 6, ball.y - ball.dy * step * 6
      canvas.circle(x, y, field.BALL_RADIUS - step, console.alpha(color, 0.3 - step * 0.05))
    end
    if game.powers.fire then canvas.circle(ball.x, ball.y, field.BALL_RADIUS + 5, "#ff8c4260") end
    canvas.circle(ball.x, ball.y, field.BALL_RADIUS, "#ffffff", { gradient = color })
  end
end

local function rising_text(canvas, event, text, size, color)
  local age = canvas.animate(event.tick, 700)
  local x, y = math.max(field.LEFT + 64, math.min(field.RIGHT - 64, event.x)), event.y - 28 * console.ease_out(age)
  canvas.text(text, x, y, size, console.alpha(color, 2 - 2 * age), { bold = true, center = true })
end

-- How each kind of event shows. Those in MOTION are left out for a player who wants less of it.
local SHOW, MOTION = {}, {}

function SHOW.points(canvas, event)
  rising_text(canvas, event, "+" .. event.detail, event.detail >= 500 and 40 or 18, TEXT)
end

function SHOW.power(canvas, event) rising_text(canvas, event, event.detail, 24, "#ffd166") end

function MOTION.dent(canvas, event)
  local flash = console.alpha("#ffffff", 0.7 * (1 - canvas.animate(event.tick, 160)))
  canvas.rect(event.x - 31, event.y - 13, 62, 26, flash, { radius = 5 })
end

MOTION["break"] = function(canvas, event)
  local age = canvas.animate(event.tick, 500)
  local color, size = console.alpha(COLORS[event.detail] or ACCENT, 1 - age), 10 - 6 * age
  for shard = 1, age < 1 and 7 or 0 do
    local angle, reach = shard * 0.9 + event.tick, (24 + shard * 5) * console.ease_out(age)
    local x, y = event.x + (shard - 4) * 7 + math.cos(angle) * reach, event.y + math.sin(angle) * reach + 70 * age * age
    canvas.rect(x - size / 2, y - size / 2, size, size, color, { radius = 2 })
  end
end

function MOTION.blast(canvas, event)
  local age = console.ease_out(canvas.animate(event.tick, 350))
  canvas.circle(event.x, event.y, 20 + 76 * age, console.alpha("#ffd166", 0.9 * (1 - age)), { outline = 24 - 20 * age })
end

function MOTION.lost(canvas, event)
  local glow = console.alpha("#ff5d73", 0.6 * (1 - canvas.animate(event.tick, 600)))
  canvas.rect(field.LEFT, field.BOTTOM - 160, WIDTH, 160, "#ff5d7300", { gradient = glow })
end

local function shake(canvas, game)
  local strength = 0
  for _, event in ipairs(game.events) do
    if event.kind == "blast" then strength = 5 * (1 - canvas.animate(event.tick, 200)) end
  end
  return { (math.random() * 2 - 1) * strength, (math.random() * 2 - 1) * strength }
end

local function draw_field(canvas, game, calm)
  draw_wall(canvas, game, calm)
  for _, shot in ipairs(game.shots) do canvas.line(shot.x, shot.y, shot.x, shot.y + 16, 4, "#ff5d73") end
  for _, capsule in ipairs(game.capsules) do
    sprite(canvas, capsule.x, capsule.y, { part = part(capsule.power - 1, 1) })
  end
  draw_paddle(canvas, game)
  for _, event in ipairs(game.events) do
    local show = SHOW[event.kind] or not calm and MOTION[event.kind]
    if show then show(canvas, event) end
  end
  draw_balls(canvas, game, calm)
end

local function figure(canvas, x, y, label, value, color)
  canvas.text(label, x, y, 20, MUTED, { medium = true })
  canvas.text(value, x, y + 24, 40, color or TEXT, { bold = true, fit = 176 })
end

local function draw_sides(canvas, game, best)
  figure(canvas, 40, 40, "Score", console.score())
  figure(canvas, 40, 136, "Best", math.max(best or 0, console.score()), MUTED)
  figure(canvas, 40, 232, "Chain", "×" .. game:multiplier(), game.chain > 1 and ACCENT or MUTED)
  figure(canvas, 1064, 40, "Wall", game.level .. " of " .. #levels)
  canvas.text("Balls", 1064, 136, 20, MUTED, { medium = true })
  for life = 1, game.lives do canvas.circle(1044 + life * 32, 186, 11, TEXT, { gradient = MUTED }) end
  local y = 248
  for index, power in ipairs(POWERS) do
    if game.powers[power.id] then
      sprite(canvas, 1092, y, { part = part(index - 1, 1) })
      canvas.text(power.title, 1132, y, 20, TEXT, { medium = true, middle = true })
      canvas.rect(1064, y + 22, 176, 6, "#242843", { radius = 3 })
      canvas.rect(1064, y + 22, 176 * game.powers[power.id] / power.ticks, 6, ACCENT, { radius = 3 })
      y = y + 64
    end
  end
end

function view.draw(canvas, game)
  local viewer = canvas.view()
  canvas.clear("#0d0f1a")
  canvas.rect(field.LEFT - 8, field.TOP - 8, WIDTH + 16, 760, "#3a4066", { radius = 16, gradient = PANEL })
  canvas.rect(field.LEFT, field.TOP, WIDTH, 760, PANEL, { radius = 8, gradient = "#0d0f1a" })
  canvas.group(function() draw_field(canvas, game, viewer.reduced_motion) end, {
    offset = not viewer.reduced_motion and shake(canvas, game) or nil,
    clip = { field.LEFT, field.TOP, WIDTH, field.BOTTOM - field.TOP },
  })
  draw_sides(canvas, game, viewer.best)
  if game.serving then
    local key = viewer.label(1, "launch")
    canvas.text(levels[game.level].name, MIDDLE, 448, 48, TEXT, { bold = true, center = true })
    if key then canvas.text(key .. " or click to launch", MIDDLE, 504, 24, MUTED, { center = true }) end
  end
end

return view
