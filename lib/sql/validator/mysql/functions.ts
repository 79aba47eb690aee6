import { words } from "../../words";

/** The built-ins of MySQL and MariaDB that compute a value from their arguments or the clock, and do nothing else. */
export const functions = words(`
  abs acos asin atan atan2 bit_count ceil ceiling conv cos cot crc32 degrees exp floor ln log log10 log2 mod pi pow power
  radians rand round sign sin sqrt tan truncate

  ascii bin bit_length char char_length character_length chr concat concat_ws elt export_set field find_in_set format
  from_base64 hex insert instr lcase left length locate lower lpad ltrim make_set md5 mid natural_sort_key oct
  octet_length ord position quote regexp_instr regexp_like regexp_replace regexp_substr repeat replace reverse right
  rpad rtrim sha sha1 sha2 soundex space strcmp substr substring substring_index to_base64 trim ucase unhex upper

  add_months adddate addtime convert_tz curdate current_date current_time current_timestamp curtime date date_add
  date_format date_sub datediff day dayname dayofmonth dayofweek dayofyear extract from_days from_unixtime hour last_day
  localtime localtimestamp makedate maketime microsecond minute month monthname now period_add period_diff quarter
  sec_to_time second str_to_date subdate subtime sysdate time time_format time_to_sec timediff timestamp timestampadd
  timestampdiff to_char to_days to_seconds unix_timestamp utc_date utc_time utc_timestamp week weekday weekofyear year
  yearweek

  any_value cast coalesce convert greatest grouping if ifnull isnull least nullif nvl nvl2 row

  json_array json_array_append json_array_insert json_compact json_contains json_contains_path json_depth json_equals
  json_exists json_extract json_insert json_keys json_length json_merge_patch json_merge_preserve json_object
  json_overlaps json_pretty json_query json_quote json_remove json_replace json_search json_set json_type json_unquote
  json_valid json_value

  bin_to_uuid inet6_aton inet6_ntoa inet_aton inet_ntoa is_ipv4 is_ipv6 is_uuid uuid_to_bin
  point st_asgeojson st_astext st_contains st_distance st_distance_sphere st_geomfromtext st_within st_x st_y

  cume_dist dense_rank first_value lag last_value lead median nth_value ntile percent_rank percentile_cont
  percentile_disc rank row_number
`);

export const aggregates = words(`
  avg bit_and bit_or bit_xor count group_concat json_arrayagg json_objectagg max min std stddev stddev_pop stddev_samp
  sum var_pop var_samp variance
`);

export const substitutes = new Map([
  ["array_agg", "JSON_ARRAYAGG"],
  ["date_part", "EXTRACT(YEAR FROM value)"],
  ["date_trunc", "DATE_FORMAT(value, '%Y-%m-01')"],
  ["dateadd", "value + INTERVAL 1 DAY"],
  ["getdate", "NOW()"],
  ["iif", "IF"],
  ["julianday", "DATEDIFF(later, earlier)"],
  ["split_part", "SUBSTRING_INDEX"],
  ["strftime", "DATE_FORMAT(value, '%Y-%m')"],
  ["string_agg", "GROUP_CONCAT(value SEPARATOR ', ')"],
]);
