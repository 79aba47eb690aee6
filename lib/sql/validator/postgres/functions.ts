import { words } from "../../words";

/** Built-ins that compute a value from their arguments or the clock, and read and change nothing else. */
export const functions = words(`
  abs cbrt ceil ceiling degrees div erf erfc exp factorial floor gamma gcd lcm lgamma ln log log10 min_scale mod pi pow
  power radians random random_normal round scale sign sqrt trim_scale trunc width_bucket
  acos acosd acosh asin asind asinh atan atan2 atan2d atand atanh cos cosd cosh cot cotd sin sind sinh tan tand tanh

  ascii bit_count bit_length btrim casefold char_length character_length chr concat concat_ws convert_from convert_to
  crc32 crc32c decode encode format get_bit get_byte initcap is_normalized left length like_escape lower lpad ltrim md5
  normalize octet_length overlay position quote_ident quote_literal quote_nullable regexp_count regexp_instr
  regexp_like regexp_match regexp_matches regexp_replace regexp_split_to_array regexp_split_to_table regexp_substr
  repeat replace reverse right rpad rtrim set_bit set_byte sha224 sha256 sha384 sha512 similar_to_escape split_part
  starts_with string_to_array string_to_table strpos substr substring to_ascii to_bin to_hex to_oct translate unistr upper

  age clock_timestamp date_add date_bin date_part date_subtract date_trunc extract isfinite justify_days justify_hours
  justify_interval make_date make_interval make_time make_timestamp make_timestamptz now overlaps statement_timestamp
  timeofday timezone to_char to_date to_number to_timestamp transaction_timestamp

  bool date float4 float8 int2 int4 int8 interval money numeric text time timestamp timestamptz timetz varchar

  array_append array_cat array_dims array_fill array_length array_lower array_ndims array_position array_positions
  array_prepend array_remove array_replace array_reverse array_sample array_shuffle array_sort array_to_string
  array_upper cardinality generate_series generate_subscripts trim_array unnest

  daterange int4range int8range numrange tsrange tstzrange datemultirange int4multirange int8multirange multirange
  nummultirange tsmultirange tstzmultirange isempty lower_inc lower_inf range_merge upper_inc upper_inf

  array_to_json row_to_json to_json to_jsonb json_array_elements json_array_elements_text json_array_length
  json_build_array json_build_object json_each json_each_text json_extract_path json_extract_path_text json_object
  json_object_keys json_strip_nulls json_to_record json_to_recordset json_typeof jsonb_array_elements
  jsonb_array_elements_text jsonb_array_length jsonb_build_array jsonb_build_object jsonb_contains jsonb_each
  jsonb_each_text jsonb_exists jsonb_exists_all jsonb_exists_any jsonb_extract_path jsonb_extract_path_text
  jsonb_insert jsonb_object jsonb_object_keys jsonb_path_exists jsonb_path_exists_tz jsonb_path_match
  jsonb_path_match_tz jsonb_path_query jsonb_path_query_array jsonb_path_query_array_tz jsonb_path_query_first
  jsonb_path_query_first_tz jsonb_path_query_tz jsonb_pretty jsonb_set jsonb_set_lax jsonb_strip_nulls
  jsonb_to_record jsonb_to_recordset jsonb_typeof

  array_to_tsvector numnode phraseto_tsquery plainto_tsquery setweight strip to_tsquery to_tsvector ts_headline ts_rank
  ts_rank_cd tsvector_to_array websearch_to_tsquery

  abbrev broadcast family host hostmask inet_merge inet_same_family masklen netmask network set_masklen
  area box center circle diameter height lseg npoints point polygon radius width
  enum_first enum_last enum_range gen_random_uuid num_nonnulls num_nulls pg_size_pretty uuid_extract_timestamp

  cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank row_number
`);

export const aggregates = words(`
  any_value array_agg avg bit_and bit_or bit_xor bool_and bool_or corr count covar_pop covar_samp every json_agg
  json_agg_strict json_object_agg jsonb_agg jsonb_agg_strict jsonb_object_agg max min mode percentile_cont
  percentile_disc range_agg range_intersect_agg regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope
  regr_sxx regr_sxy regr_syy stddev stddev_pop stddev_samp string_agg sum var_pop var_samp variance
`);

/** The functions whose result columns have names of their own. */
export const resultColumns = new Map(
  ["json", "jsonb"].flatMap((type): [string, string[]][] => [
    [`${type}_each`, ["key", "value"]],
    [`${type}_each_text`, ["key", "value"]],
    [`${type}_array_elements`, ["value"]],
    [`${type}_array_elements_text`, ["value"]],
  ]),
);

export const substitutes = new Map([
  ["curdate", "CURRENT_DATE"],
  ["date_format", "to_char(value, 'YYYY-MM')"],
  ["date_sub", "value - INTERVAL '1 day'"],
  ["dateadd", "value + INTERVAL '1 day'"],
  ["datediff", "later::date - earlier::date"],
  ["day", "EXTRACT(DAY FROM value)"],
  ["getdate", "now()"],
  ["group_concat", "string_agg(value, ', ')"],
  ["if", "CASE WHEN"],
  ["ifnull", "coalesce"],
  ["iif", "CASE WHEN"],
  ["instr", "strpos"],
  ["julianday", "later::date - earlier::date"],
  ["median", "percentile_cont(0.5) WITHIN GROUP (ORDER BY value)"],
  ["month", "EXTRACT(MONTH FROM value)"],
  ["nvl", "coalesce"],
  ["strftime", "to_char(value, 'YYYY-MM')"],
  ["year", "EXTRACT(YEAR FROM value)"],
]);
