-- A deviation grows from the time of the last match. The last time in the queue stands in for it.
UPDATE profiles SET rating = replace(rating, '}', ',"rated_at":' || used || '}');
