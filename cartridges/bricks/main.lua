-- Bricks: joins the rules, the view and the bot to the console.
local Game = require("game")
local new_bot = require("bot")
local view = require("view")

local game

function init(setup)
  local position = setup.position or {}
  game = Game.new(position.level or setup.options.level, position.lives, position.wall)
  console.set_music("theme.tune")
end

function update(input, effects) game:update(input, effects) end

function draw(canvas) view.draw(canvas, game) end

function digest()
  return game.level, game.lives, game.chain, game.wall, game.paddle, game.balls, game.capsules, game.shots, game.powers
end

function inspect()
  return {
    level = game.level,
    lives = game.lives,
    wall = game.wall:rows(),
    paddle = game.paddle.x,
    balls = game.balls,
    powers = game.powers,
  }
end

function bot() return new_bot(game) end
