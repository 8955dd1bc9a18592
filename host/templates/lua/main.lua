-- Catch the falling stars. Run `multicart dev .`, change something, and save: the game goes on with your edit.

local SPEED = 9
local REACH = 80
local FLOOR = 640

local basket = 640
local star = { x = 640, y = 0 }
local caught, lives = 0, 3

-- Plays one tick. There are 60 in a second.
function update(input, effects)
  if input.held("left") then basket = math.max(basket - SPEED, REACH) end
  if input.held("right") then basket = math.min(basket + SPEED, console.WIDTH - REACH) end

  star.y = star.y + 5 + caught // 3
  if star.y < FLOOR then return end

  if math.abs(star.x - basket) <= REACH then
    caught = caught + 1
    console.set_score(caught)
    effects.sound("tempo 300; triangle: e5 b5:2")
  else
    lives = lives - 1
    effects.sound("tempo 200; square: e3 c3:2")
    if lives == 0 then console.finish("failed") end
  end
  star = { x = math.random(REACH, console.WIDTH - REACH), y = 0 }
end

-- Draws on a 1280x720 canvas. It must not change the game.
function draw(canvas)
  canvas.clear("#10142a")
  canvas.circle(star.x, star.y, 16, "#ffd166")
  canvas.rect(basket - REACH, FLOOR, 2 * REACH, 20, "#4cc9f0", { radius = 10 })
  canvas.text(caught, 48, 32, 56, "#ffffff")
  for life = 1, lives do
    canvas.circle(console.WIDTH - 24 - 36 * life, 68, 12, "#ff7a8a")
  end
end

-- What a play script sees of the game.
function inspect()
  return { basket = basket, star = star, lives = lives }
end
