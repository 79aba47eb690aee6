-- Numbers and chains links under one lock, in one round trip. Returns the number before the first of them.
CREATE FUNCTION append_audit_links(texts text[]) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  head_seq bigint;
  head_hash text;
BEGIN
  PERFORM pg_advisory_xact_lock(72707370);
  SELECT seq, hash INTO head_seq, head_hash FROM audit_links ORDER BY seq DESC LIMIT 1;
  head_seq := coalesce(head_seq, 0);
  head_hash := coalesce(head_hash, '');
  FOR n IN 1..cardinality(texts) LOOP
    head_hash := encode(sha256(convert_to(concat_ws(E'\n', head_hash, head_seq + n, texts[n]), 'UTF8')), 'hex');
    INSERT INTO audit_links (seq, text, hash) VALUES (head_seq + n, texts[n], head_hash);
  END LOOP;
  RETURN head_seq;
END $$;

CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The audit log is append-only';
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_links
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_payloads
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_checkpoints
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
