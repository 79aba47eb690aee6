CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_erasures
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();

-- A payload may be deleted only once an erasure that covers it is on record.
CREATE FUNCTION refuse_unrecorded_erasure() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NOT EXISTS (SELECT FROM audit_erasures WHERE through >= OLD.seq) THEN
    RAISE EXCEPTION 'The audit log is append-only';
  END IF;
  RETURN OLD;
END $$;

CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON audit_payloads
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
CREATE TRIGGER recorded_erasure BEFORE DELETE ON audit_payloads
  FOR EACH ROW EXECUTE FUNCTION refuse_unrecorded_erasure();
