
-- Queue: first in, first out, at a cost that does not grow with its length. ---------------------------------------

---@class Queue
---@field first integer
---@field last integer

local queue = {}

---@return Queue
function queue.new()
  return { first = 1, last = 0 }
end

---@param items Queue
---@return integer
function queue.length(items)
  return items.last - items.first + 1
end

---@param items Queue
function queue.push(items, item)
  items.last = items.last + 1
  items[items.last] = item
end

---@param items Queue
---@param most integer
---@return any[] oldest
function queue.take(items, most)
  local taken = {}
  for index = 1, math.min(most, queue.length(items)) do
    taken[index], items[items.first] = items[items.first], nil
    items.first = items.first + 1
  end
  return taken
end

---Returns items that were taken to the front.
---@param items Queue
---@param taken any[]
function queue.put_back(items, taken)
  for index = #taken, 1, -1 do
    items.first = items.first - 1
    items[items.first] = taken[index]
  end
end
