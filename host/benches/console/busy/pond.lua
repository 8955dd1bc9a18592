-- A busy scene for both consoles: a pond of 40 px tiles that drifts past, and a shoal of 20 px fish that swim over it.
local pond, tick, shoal = {}, 0, {}

for number = 1, require("fish") do
  local speed = (0.5 + number % 11 / 4) * (number % 2 * 2 - 1)
  shoal[number] = { x = number * 613 % 1300, y = number * 277 % 700, speed = speed }
end

function pond.update()
  tick = tick + 1
  for number = 1, #shoal do
    local fish = shoal[number]
    fish.x = (fish.x + fish.speed) % 1300
  end
end

function pond.tick() return tick end

function pond.draw(water, swimmer, lamp)
  local passed, drift = math.floor(tick / 40), tick % 40
  for row = 0, 18 do
    for column = 0, 32 do
      water((column + passed) * (row + passed) % 4, column * 40 - drift, row * 40 - drift)
    end
  end
  pond.draw_over_water(swimmer, lamp)
end

-- The lamp changes its shade at each tick, so that the benchmark can count the frames that reach the screen.
function pond.draw_over_water(swimmer, lamp)
  for number = 1, #shoal do
    local fish = shoal[number]
    swimmer(math.floor(fish.x) - 20, fish.y, fish.speed < 0)
  end
  lamp(tick % 64 * 4)
end

return pond
