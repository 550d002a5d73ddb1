//! The words with which a statement speaks of a kind of rule.
//!
//! A cue never makes a rule by itself. It only confirms one that holds in every sample.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Distinct,
    Sorted,
    Odd,
    Even,
    Ordered,
    Connected,
    Simple,
    Acyclic,
    Tree,
    Symmetric,
    Border,
    Corner,
    One,
    AtLeastOne,
    Sum,
    Power,
    Prime,
    Promise,
    /// Values are the numbers of things, such as vertices.
    Numbered,
    Cases,
    EndOfFile,
    Unspaced,
    SmallLetters,
    Capitals,
    Letters,
    Digits,
}

impl Cue {
    /// Whether prose, in lower case, has one of its phrases.
    pub fn is_in(self, prose: &str) -> bool {
        self.phrases().split('|').any(|phrase| prose.contains(phrase))
    }

    fn phrases(self) -> &'static str {
        match self {
            Self::Distinct => {
                "다르|다른|다릅|중복|같지 않|같은 경우는 없|같은 수는 없|두 번 이상|여러 번|한 번씩|한 번만|하나씩만|겹치|겹쳐|\
                 같은 위치|같은 좌표|… <|…<|순열|유일|고유|distinct|different|unique|no two|permutation|more than once|exactly once|duplicate"
            }
            Self::Sorted => {
                "오름차순|내림차순|증가하|감소하|정렬|순으로|작은 것부터|작은 수부터|큰 것부터|시간 순|날짜 순|… <|…<|… ≤|…≤|\
                 ascending|descending|increasing|decreasing|sorted|chronological"
            }
            Self::Odd => "홀수| odd",
            Self::Even => "짝수| even",
            Self::Ordered => {
                "보다 작|보다 크|보다 큰|보다 많|보다 적|보다 빠|보다 늦|보다 앞|넘지|시작|구간|\
                 less than|greater than|exceed|start|range|interval"
            }
            Self::Connected => {
                "연결 그래프|연결그래프|연결되어|연결돼|항상 존재|항상 있|항상 이동|갈 수 있|도달|이동할 수 있|경로가 존재|트리|\
                 connected|reach|tree"
            }
            Self::Simple => {
                "한 번만|최대 1|최대 한|최대 하나|많아야|중복|두 번 이상|여러 번|둘 이상|하나만|하나 이하|1개 이하|단순|\
                 at most one|more than one|simple|multiple edges|twice"
            }
            Self::Acyclic => "사이클|순환|모순|가능한 입력|불가능한 경우는|순서|cycl",
            Self::Tree => "트리|부모|상사|tree|parent",
            Self::Symmetric => "대칭|양방향|무방향|무향|친구|symmetric|undirected",
            Self::Border => "가장자리|테두리|경계|바깥|둘러|border|boundary|surround|edge of",
            Self::Corner => "항상|시작|출발|도착|always|start",
            Self::One => {
                "하나|한 개|한개|1개|한 마리|한 번|한 명|한 곳|유일|위치|시작|exactly one|only one|single|position"
            }
            Self::AtLeastOne => "적어도|최소|개수는|개 이상|하나 이상|번 이상|존재|at least",
            Self::Power => "제곱|꼴|2^|3^|power of|powers of",
            Self::Prime => "소수|prime",
            Self::Promise => {
                "항상|언제나|보장|경우만|입력만|경우는 없|경우도 없|주어지지 않|가정|guarantee|always|never|may assume"
            }
            Self::Sum => "합은|합이|총합|항상|보장|sum of|total",
            Self::Numbered => {
                "번호|정점|노드|인덱스|좌표|번째|간선|도시|마을|연결|numbered|vertex|vertices|node|index"
            }
            Self::Cases => "테스트|케이스|test|cases|data set|dataset",
            Self::EndOfFile => {
                "eof|파일의 끝|입력의 끝|여러 줄|여러 개의 테스트|줄로 이루|end of file|end of input|end-of-file|several|multiple"
            }
            Self::Unspaced => "공백 없이|공백없이|붙어서|문자열|빈칸 없이|string|without spaces",
            Self::SmallLetters => "소문자|lowercase|lower case|lower-case|small letters",
            Self::Capitals => {
                "대문자|대소문자|대/소문자|대, 소문자|uppercase|upper case|upper-case|capital"
            }
            Self::Letters => "알파벳|영문|영어|letters|alphabet",
            Self::Digits => "숫자|digit",
        }
    }
}
