ALTER TABLE "runs" ADD COLUMN "errand" jsonb;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "work_at" timestamp with time zone;--> statement-breakpoint
CREATE INDEX "runs_work" ON "runs" USING btree ("work_at") WHERE "runs"."status" = 'held';