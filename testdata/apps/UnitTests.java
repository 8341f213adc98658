import static org.hamcrest.CoreMatchers.hasItem;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.*;

import java.util.*;
import org.junit.*;
import org.junit.rules.TemporaryFolder;

/** Tests for JUnit 4 to run. Some are meant to fail. */
public class UnitTests {
    @Rule public TemporaryFolder folder = new TemporaryFolder();
    List<String> words;

    @Before public void fill() { words = new ArrayList<>(List.of("one", "two")); }
    @Test public void passes() { assertEquals(2, words.size()); }
    @Test public void usesARule() throws Exception { assertTrue(folder.newFile("a").isFile()); }
    @Test(expected = IndexOutOfBoundsException.class) public void throwsAsExpected() { words.get(2); }
    @Test(timeout = 60_000) public void endsInTime() { Collections.sort(words); }
    @Test public void failsAnAssertion() { assertEquals("three", words.get(1)); }
    @Test public void failsAMatcher() { assertThat(words, hasItem("three")); }
    @Test public void failsOnNull() { words = null; words.clear(); }
    @Ignore @Test public void isIgnored() { fail(); }
}
