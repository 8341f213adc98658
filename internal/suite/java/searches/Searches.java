import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Six threads rank the documents of one Lucene index for queries of three words. */
public class Searches {
    public static void main(String[] args) throws Exception {
        int queries = Work.scaled(args, 60);
        ByteBuffersDirectory index = new ByteBuffersDirectory();
        try (IndexWriter writer = new IndexWriter(index, new IndexWriterConfig(new StandardAnalyzer()))) {
            for (int i = 0; i < 300; i++) writer.addDocument(java.util.List.of(new TextField("body", Work.text(i, 40), Field.Store.NO)));
        }
        IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(index));
        System.out.println(Crew.run(6, thread -> {
            long checksum = 0;
            for (int i = 0; i < queries; i++) {
                BooleanQuery.Builder query = new BooleanQuery.Builder();
                for (String word : Work.text(thread * queries + i, 3).split(" ")) query.add(new TermQuery(new Term("body", word)), BooleanClause.Occur.SHOULD);
                for (ScoreDoc hit : searcher.search(query.build(), 10).scoreDocs) checksum += hit.doc;
            }
            return checksum;
        }));
    }
}
