-- Where things are, in canvas units.
return {
  LEFT = 256,
  RIGHT = 1024,
  TOP = 24,
  BOTTOM = 720,
  COLUMNS = 12,
  WALL_TOP = 120,
  BRICK_WIDTH = 64,
  BRICK_HEIGHT = 28,
  PADDLE_Y = 664,
  BALL_RADIUS = 8,
}
