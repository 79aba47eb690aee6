version: 1.0.0
type: data-analysis
tags: [demo, education]
source: starter
tables:
  starter.college_entrance_examination:
    columns:
      candidates_count: { unit: 万人, synonyms: [candidates, 考生人数, 报名人数] }
      retake_count: { unit: 万人, synonyms: [retakers, 复读人数] }
  starter.college_entrance_admission:
    columns:
      admission_count: { unit: 万人, synonyms: [admitted, 录取人数] }
      bachelor_count: { unit: 万人, synonyms: [undergraduate, 本科] }
      college_count: { unit: 万人, synonyms: [junior college, 专科] }
joins:
  - from: starter.college_entrance_examination.examination_year
    to: starter.college_entrance_admission.admission_year
# Only the real figures are verified: a verified answer has no prose in which to say that a figure is made up.
queries:
  - questions: ["How many sat the college entrance examination in 2016, and how many were admitted?", "2016年考生人数和录取人数分别有多少？"]
    sql: |
      SELECT e.candidates_count, a.admission_count
      FROM college_entrance_examination e
      JOIN college_entrance_admission a ON a.admission_year = e.examination_year
      WHERE e.examination_year = 2016
tests:
  - question: 2016年高考录取率是多少？
    sql: |
      SELECT round(100.0 * a.admission_count / e.candidates_count, 2)
      FROM college_entrance_examination e
      JOIN college_entrance_admission a ON a.admission_year = e.examination_year
      WHERE e.examination_year = 2016
  - question: 2016年本科和专科各录取了多少人？
    sql: SELECT bachelor_count, college_count FROM college_entrance_admission WHERE admission_year = 2016
  - question: Which year had the most candidates?
    sql: SELECT examination_year FROM college_entrance_examination ORDER BY candidates_count DESC LIMIT 1
