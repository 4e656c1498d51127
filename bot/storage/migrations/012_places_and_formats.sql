-- The JSON holds no free text, so its fields can be renamed as plain strings.
UPDATE tables SET facts = replace(facts, '"notes":', '"seat_events":') WHERE typeof(facts) = 'text';
