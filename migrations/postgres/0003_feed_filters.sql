-- A resident's history can be filtered along an index, without reading the entries it leaves out.

ALTER TABLE public_feed_cast ADD COLUMN kind TEXT NOT NULL DEFAULT '';
ALTER TABLE public_feed_cast ADD COLUMN notable BIGINT NOT NULL DEFAULT 0;
UPDATE public_feed_cast SET kind = feed.kind, notable = feed.notable FROM public_feed AS feed WHERE feed.id = entry;
CREATE INDEX public_feed_cast_by_kind ON public_feed_cast (resident, kind, entry);
CREATE INDEX public_feed_cast_by_rank ON public_feed_cast (resident, notable, entry) WHERE notable = 1;
CREATE INDEX public_feed_cast_by_both ON public_feed_cast (resident, kind, notable, entry) WHERE notable = 1;
CREATE INDEX public_feed_by_both ON public_feed (kind, notable, id) WHERE notable = 1;

ALTER TABLE staff_feed_cast ADD COLUMN kind TEXT NOT NULL DEFAULT '';
ALTER TABLE staff_feed_cast ADD COLUMN notable BIGINT NOT NULL DEFAULT 0;
UPDATE staff_feed_cast SET kind = feed.kind, notable = feed.notable FROM staff_feed AS feed WHERE feed.id = entry;
CREATE INDEX staff_feed_cast_by_kind ON staff_feed_cast (resident, kind, entry);
CREATE INDEX staff_feed_cast_by_rank ON staff_feed_cast (resident, notable, entry) WHERE notable = 1;
CREATE INDEX staff_feed_cast_by_both ON staff_feed_cast (resident, kind, notable, entry) WHERE notable = 1;
CREATE INDEX staff_feed_by_both ON staff_feed (kind, notable, id) WHERE notable = 1;
