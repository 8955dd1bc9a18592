-- 10,000 moving entities, for the runner's benchmark and the console's. Adding `init = spawn` makes them in `init`.
local Entity, all = {}, {}
Entity.__index = Entity
function Entity:move() self.x, self.y = (self.x + self.dx) % 1280, (self.y + self.dy) % 720 end
local function spawn()
  for n = 1, 10000 do
    all[n] = setmetatable({ x = 0, y = 0, dx = math.random(), dy = math.random(), kind = 'fly' }, Entity)
  end
end
function update()
  if #all == 0 then spawn() end
  for _, entity in ipairs(all) do entity:move() end
end
