--[[cartridge
description = "Type each word before it lands."
console = "1.1"
]]

local WORDS = { "apple", "pepper", "river", "lantern", "puzzle", "comet", "harbour", "pillow", "quartz", "meadow" }
local GROUND = 620

local word, typed, height, record

local function next_word()
  word, typed, height = WORDS[math.random(#WORDS)], "", 80
end

---@param setup Setup
function init(setup)
  record = setup.progress and setup.progress.record or 0
  console.set_typing(true)
  next_word()
end

---@param input Input
---@param effects Effects
function update(input, effects)
  for _, event in ipairs(input.events()) do
    if event.kind == "text" and #typed < 20 then
      typed = typed .. event.text:lower()
    elseif event.kind == "backspace" and typed ~= "" then
      typed = typed:sub(1, utf8.offset(typed, -1) - 1)
    end
    if typed == word then
      console.set_score(console.score() + 1)
      effects.sound("tempo 400; square: c5 g5")
      next_word()
    end
  end
  height = height + 1 + console.score() / 4
  if height >= GROUND then
    console.set_progress({ record = math.max(record, console.score()) })
    console.finish("failed")
  end
end

---@param canvas Canvas
function draw(canvas)
  local is_right = word:sub(1, #typed) == typed
  canvas.clear("#171a2b")
  canvas.rect(0, GROUND, console.WIDTH, 100, "#0d0f1a")
  canvas.text(word, 640, height - 32, 64, "#fff", { center = true, bold = true })
  canvas.text(typed .. "_", 640, 670, 48, is_right and "#4cc9f0" or "#ff6b6b", { center = true })
  canvas.text(("Words %d    Record %d"):format(console.score(), record), 32, 24, 28, "#9aa3c7")
end

function inspect() return { word = word, typed = typed } end
